/* src/base: paths, encodings, lines and edits. */
#include "base/changes.h"
#include "base/encoding.h"
#include "base/lines.h"
#include "base/map.h"
#include "base/path.h"
#include "unit.h"

UNIT_TEST(paths_are_normalized_and_related) {
    ck_assert_str_eq(path_normalize(arena, "a/./b//../c/"), "a/c");
    ck_assert_str_eq(path_normalize(arena, "a/../../b"), "../b");
    ck_assert_str_eq(path_normalize(arena, "/../a"), "/a");
    ck_assert_str_eq(path_relative(arena, "src/gpu", "cu2hip/warp.h"), "../../cu2hip/warp.h");
    ck_assert_str_eq(path_relative(arena, "/a/b", "/c"), "../../c");
    ck_assert_ptr_null(path_under("/a/b", "/a/bc"));
    ck_assert_ptr_null(path_under("", "../a"));
}

UNIT_TEST(a_word_list_matches_whole_words) {
    ck_assert(text_is_one_of(text_of("b"), "ab b"));
    ck_assert(!text_is_one_of(text_of("a"), "ab ba"));
    ck_assert(!text_is_one_of(text_of("a b"), "a b"));
}

UNIT_TEST(a_map_keeps_every_key_as_it_grows) {
    Map map = {.arena = arena};
    for (int i = 0; i < 1000; i++) {
        const char *key = string_format(arena, "%d", i);
        map_put(&map, text_of(key), key);
    }
    ck_assert_str_eq(map_get(&map, text_of("7")), "7");
    ck_assert_ptr_null(map_get(&map, text_of("1000")));
}

UNIT_TEST(utf16_is_written_back_as_it_was) {
    Text bytes = {"\xFF\xFEx\0\xE9\0", 6};
    Decoded decoded;
    ck_assert(encoding_decode(arena, bytes, &decoded));
    ASSERT_TEXT(decoded.text, "x\xC3\xA9");
    ck_assert(text_equal(encoding_encode(arena, &decoded, decoded.text), bytes));
    ck_assert(!encoding_decode(arena, (Text){"\177ELF\0\0\0", 7}, &decoded));
    ck_assert_str_eq(text_as_utf8(arena, text_of("caf\xE9")), "caf\xC3\xA9");
}

UNIT_TEST(every_line_end_counts_once) {
    Lines lines = lines_of(arena, text_of("a\r\nb\rc\nd"));
    ck_assert_uint_eq(lines_number_at(&lines, 7), 4);
    ASSERT_TEXT(lines_text(&lines, 2), "b");
}

UNIT_TEST(edits_apply_in_order_and_an_overlap_is_reported) {
    Changes changes = {.arena = arena, .source = text_of("one two\r\n")};
    changes_replace(&changes, 4, 7, "2");
    changes_insert(&changes, 4, "(\n");
    changes_replace(&changes, 5, 6, "lost");
    ASSERT_TEXT(changes_apply(&changes), "one (\r\n2\r\n");
    ck_assert_str_eq(changes.findings.items[0].id, "edit-conflict");
}
