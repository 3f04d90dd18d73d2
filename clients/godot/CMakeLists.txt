add_subdirectory(extension)
