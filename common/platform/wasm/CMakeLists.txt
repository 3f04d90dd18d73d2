add_library(muster_platform STATIC files.c locale.c text.c)
target_include_directories(muster_platform PUBLIC ../include include)
target_compile_definitions(muster_platform PRIVATE _GNU_SOURCE)
target_link_libraries(muster_platform PRIVATE muster_common)
