/* File input and error output for the examples. */

#ifndef MODULE_FILE_H
#define MODULE_FILE_H

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "spirv_decoder.h"

typedef struct module_file {
    uint32_t *words;
    size_t word_count;
    uint32_t *scratch;
    size_t scratch_word_count;
} module_file;

static inline void exit_with_error(const char *path, const char *message) {
    fprintf(stderr, "error: %s: %s\n", path, message);
    exit(EXIT_FAILURE);
}

/* Returns the exit status for `error`, after printing it unless it is SPV_DECODER_OK. */
static inline int report_decoder_error(const char *path, spv_decoder_error error) {
    if (error.status == SPV_DECODER_OK) return EXIT_SUCCESS;
    fprintf(stderr, "error: %s: word %zu: %s\n", path, error.offset, spv_decoder_describe_status(error.status));
    return EXIT_FAILURE;
}

static inline uint32_t *resize_words(const char *path, uint32_t *words, size_t word_count) {
    void *resized = word_count <= SIZE_MAX / sizeof *words ? realloc(words, word_count * sizeof *words) : NULL;
    if (!resized) exit_with_error(path, "out of memory");
    return (uint32_t *)resized;
}

/* Reads the file at `path` and allocates scratch memory for it. Exits on failure. */
static inline module_file read_module(const char *path) {
    module_file module = {NULL, 0, NULL, 0};
    size_t byte_count = 0;
    FILE *file = fopen(path, "rb");
    if (!file) exit_with_error(path, strerror(errno));
    for (size_t capacity = 4096; !feof(file); capacity *= 2) {
        module.words = resize_words(path, module.words, capacity);
        byte_count += fread((char *)module.words + byte_count, 1, capacity * 4 - byte_count, file);
        if (ferror(file)) exit_with_error(path, strerror(errno));
    }
    fclose(file);
    if (byte_count % 4 != 0) exit_with_error(path, "the file size is not a multiple of 4 bytes");
    module.word_count = byte_count / 4;
    module.scratch_word_count = spv_decoder_get_scratch_word_count(module.words, module.word_count);
    module.scratch = resize_words(path, NULL, module.scratch_word_count);
    return module;
}

static inline void free_module(module_file *module) {
    free(module->words);
    free(module->scratch);
}

#endif
