muster_library(muster_support PUBLIC muster_common PkgConfig::criterion muster_sim muster_content)
if(WIN32)
    set_source_files_properties(child_posix.c PROPERTIES HEADER_FILE_ONLY ON)
endif()
