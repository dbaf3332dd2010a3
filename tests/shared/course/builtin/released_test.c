#include "shared/base/memory.h"
#include "shared/course/builtin/catalogue.h"
#include "tests/support/suite.h"

/* Records and bests go by these hashes. A course that changes needs a new name. */
static const struct {
    const char *name, *hash;
} released[] = {
    {"girders", "ebaa737071f87aaa80dc146a311b6362"},
    {"ropeway", "15f8e89482ee68a0e0a2fa6c95df36d6"},
    {"bridge", "4c0e2e993c64268ce536f4d5750d4934"},
    {"regatta", "9570d63c3ba490ac05dc05863a4272a3"},
    {"icehouse", "ce12ced3171a6b8415b5f115e513c948"},
    {"drydock", "cd8c790a8b8b1795a31f401700aff1d3"},
    {"smugglers", "e36ad542b33870d72f5ca060a30f0f93"},
    {"wreck", "e7a64d73f1e0491cd394a23455f4907a"},
    {"lighthouse", "be46504e7ed74a9b892fc3b2b138883e"},
    {"quay", "87b7db90523835ab162f629cc09ccb14"},
    {"calm", "c1a215bfe70f89af0083151a7ecb50c1"},
    {"gale", "fc9b237e5742cdd21e63e0358ea94cb3"},
    {"workshop-classic", "40f27cdf1abfc901ea9fdcb5c154686e"},
    {"workshop-tendril", "6521b30b81b7ef2f0fb04fcc1745a791"},
    {"workshop-tongue", "b95fe421d20de4156ec8d8b085d909a8"},
    {"workshop-crane", "9d7dbf5b20aca5a1fb61002debf0ecc8"},
    {"cast-off", "102b44f2eead0ec0492244dd686a908c"},
    {"make-fast", "0744be3d250b080f2f194eadf193ddfb"},
    {"skerries", "268a0b19f4423592673227979f21386e"},
    {"thin-ice", "c12d5b3217b261b02695cff2b6690f65"},
    {"fog-bells", "bb1729e743994b02e04ba366b0d506ae"},
    {"salvage", "6471373bdaeb13c4f5a4816cc2d2b559"},
    {"squall", "05cf07be90927186124e9eac06354bbf"},
    {"sinkholes", "1911ca6a7fb4aa78e57cf9311a52f370"},
    {"sluices", "1175fdd0abd13777819624269b03102d"},
    {"moonpool", "007c4fea7f2c076659355a67eddd6b27"},
    {"millrace", "4cd282cb0467e03410409d0257503d45"},
    {"supply-run", "d4c108b92513a2329562944db40987f3"},
    {"derricks", "656bd1d40ef871aadc5c75bd0626fa2e"},
    {"turbines", "b1990e3c9cdf3162d6ed272209b44037"},
    {"blowout", "1e87cc8b90f4c7adfd86b540fd355017"},
};

START_TEST(the_released_courses_keep_their_names_and_hashes)
{
    for (size_t i = 0; i < COUNT_OF(released); i++) {
        Course *course = catalogue_builtin(released[i].name);
        ck_assert_msg(course, "%s is gone", released[i].name);
        char hash[COURSE_HASH_TEXT_SIZE];
        ck_assert_str_eq(course_hash_text(hash, course->hash), released[i].hash);
        course_release(course);
    }
}
END_TEST

RUN_TESTS("released", the_released_courses_keep_their_names_and_hashes)
