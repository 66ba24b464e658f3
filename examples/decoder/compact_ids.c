/* Renumbers the ids of a module to 1, 2, 3... in their original order. Refuses a module with an unknown operand. */

#define SPV_DECODER_IMPLEMENTATION
#define SPV_DECODER_NO_NAMES
#include "spirv_decoder.h"

#include "module_file.h"

typedef struct id_list {
    uint32_t *ids;
    size_t count;
} id_list;

static int compare_ids(const void *left, const void *right) {
    const uint32_t left_id = *(const uint32_t *)left, right_id = *(const uint32_t *)right;
    return (left_id > right_id) - (left_id < right_id);
}

static void collect_id(void *user_data, uint32_t *id, spv_decoder_class operand_class) {
    id_list *list = (id_list *)user_data;
    (void)operand_class;
    list->ids[list->count++] = *id;
}

static void sort_and_deduplicate(id_list *list) {
    size_t unique_count = 0;
    qsort(list->ids, list->count, sizeof *list->ids, compare_ids);
    for (size_t index = 0; index < list->count; ++index) {
        if (index == 0 || list->ids[index] != list->ids[unique_count - 1]) list->ids[unique_count++] = list->ids[index];
    }
    list->count = unique_count;
}

static void renumber_id(void *user_data, uint32_t *id, spv_decoder_class operand_class) {
    const id_list *list = (const id_list *)user_data;
    const uint32_t *entry = (const uint32_t *)bsearch(id, list->ids, list->count, sizeof *id, compare_ids);
    (void)operand_class;
    *id = (uint32_t)(entry - list->ids) + 1;
}

static spv_decoder_error visit_ids(module_file *module, spv_decoder_id_visitor visitor, id_list *list) {
    return spv_decoder_visit_ids(module->words, module->word_count, module->scratch, module->scratch_word_count,
                                 visitor, list);
}

static void write_module(const char *path, const module_file *module) {
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(module->words, 4, module->word_count, file) != module->word_count || fclose(file) != 0) {
        exit_with_error(path, strerror(errno));
    }
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: compact_ids INPUT OUTPUT\n", stderr);
        return 2;
    }
    module_file module = read_module(argv[1]);
    /* Sized by the module, because the id bound is untrusted. */
    id_list list = {resize_words(argv[1], NULL, module.word_count + 1), 0};

    spv_decoder_error error = visit_ids(&module, collect_id, &list);
    if (error.status == SPV_DECODER_OK) {
        sort_and_deduplicate(&list);
        error = visit_ids(&module, renumber_id, &list);
    }
    if (error.status == SPV_DECODER_OK) {
        spv_decoder_set_bound(module.words, module.word_count, (uint32_t)list.count + 1);
        write_module(argv[2], &module);
    }

    free(list.ids);
    free_module(&module);
    return report_decoder_error(argv[1], error);
}
