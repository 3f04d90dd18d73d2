add_library(muster_fuzz_target INTERFACE)
target_include_directories(muster_fuzz_target INTERFACE include)
if(MUSTER_FUZZ)
    target_link_options(muster_fuzz_target INTERFACE -fsanitize=fuzzer)
else()
    target_sources(muster_fuzz_target INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/driver/replay_corpus.c)
endif()

muster_subfolders()
