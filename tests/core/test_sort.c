#include "base/sort.h"
#include "support.h"

struct item {
    uint32_t key, place;
};

static int by_key(const void *left, const void *right)
{
    const struct item *a = left, *b = right;
    return (a->key > b->key) - (a->key < b->key);
}

static void every_length_is_sorted_and_equal_items_keep_their_order(void **state)
{
    (void)state;
    struct item items[70];
    struct dxf_arena arena;
    dxf_arena_init(&arena, NULL);
    for (uint32_t count = 0; count <= DXF_COUNT(items); count++) {
        for (uint32_t i = 0; i < count; i++)
            items[i] = (struct item){(i * i * 7 + count) % 11, i};
        dxf_sort(&arena, items, count, sizeof *items, by_key);
        /* Strictly rising pairs also show that no item was lost or doubled. */
        for (uint32_t i = 1; i < count; i++)
            assert_true(items[i - 1].key < items[i].key ||
                        (items[i - 1].key == items[i].key && items[i - 1].place < items[i].place));
    }
    dxf_arena_release(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_length_is_sorted_and_equal_items_keep_their_order)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
