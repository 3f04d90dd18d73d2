/* A folder of static files, as a browser asks for them. */
#pragma once

#include <stdbool.h>

enum {
    PAGE_PATH_SIZE = 4096
};

#define PAGE_NOT_BUILT                                                                           \
    "This page has not been built. Run ./dev web in Muster's source folder, and load it again. " \
    "The server need not restart.\n"

typedef struct PageFile {
    char path[PAGE_PATH_SIZE];
    const char *type, *cache_control;
    bool gzipped;
} PageFile;

/* Where the built page "web" or "console" belongs, whether or not it is there. */
void page_folder(const char *name, char out[PAGE_PATH_SIZE]);

/*
 * Finds the file for a request's decoded path. It takes FILE.gz instead if there is one and `gzip`
 * allows. Nothing above the folder is found, and no name that starts with a dot.
 */
bool page_find(const char *folder, const char *request, bool gzip, PageFile *file);
