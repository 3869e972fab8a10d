/* Runs every registered unit test. */
#include "unit.h"

static TCase *all_tests;

void unit_register(const TTest *test) {
    if (!all_tests)
        all_tests = tcase_create("unit");
    tcase_set_timeout(all_tests, 120);
    tcase_add_test(all_tests, test);
}

int main(void) {
    Suite *suite = suite_create("cu2hip");
    suite_add_tcase(suite, all_tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed != 0;
}
