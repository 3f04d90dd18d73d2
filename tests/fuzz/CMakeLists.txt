add_library(fuzz_target INTERFACE)
target_include_directories(fuzz_target INTERFACE include)
if(MUSTER_FUZZ)
    target_link_options(fuzz_target INTERFACE -fsanitize=fuzzer)
else()
    target_sources(fuzz_target INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/replay_corpus.c)
endif()

muster_subfolders()
