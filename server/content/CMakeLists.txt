find_package(Threads REQUIRED)
pkg_check_modules(content_libraries REQUIRED IMPORTED_TARGET libcjson>=1.7.13 expat zlib libzstd libsodium)
muster_library(muster_content PUBLIC muster_sim PRIVATE muster_scenarios muster_platform muster_sim_sandbox
    PkgConfig::content_libraries Threads::Threads)
target_compile_definitions(muster_content PRIVATE _GNU_SOURCE)
