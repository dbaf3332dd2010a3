#include "tests/support/hosting.h"
#include "tests/support/map_file.h"
#include "tests/support/suite.h"

#include <signal.h>
#include <string.h>
#include <sys/stat.h>

static Outcome check(const char *text)
{
    return process_run(
        ARGV("hawser-server", "--config", scratch_write("s.ini", text), "--check-config"));
}

static void assert_holds(const char *text, const char *part)
{
    ck_assert_msg(strstr(text, part), "no \"%s\" in: %s", part, text);
}

START_TEST(a_file_as_people_type_it_reads_like_a_clean_one)
{
    Outcome clean = check("[server]\nname = Pier #2\nport = 9\n[room crane]\n[room a b]\n"
                          "mode = practice\nrotation = girders, bridge\n");
    Outcome typed = check("\xEF\xBB\xBF; ours\r\n[ Server ] # top\r\n  Name:\xC2\xA0\"Pier #2\"\r\n"
                          "\tPORT=9 ; low\r\n[room crane]\r[room  a b ]\r\n mode = Practice # x\r\n"
                          " rotation = girders,\r\n rotation = bridge");
    assert_holds(clean.out, "name = Pier #2\n");
    assert_holds(clean.out, "[room crane]\nmode = crane\n");
    assert_holds(clean.out, "[room a b]\nmode = practice\nbots = 0\nrotation = girders, bridge\n");
    ck_assert_str_eq(typed.out, clean.out);
    outcome_destroy(&clean);
    outcome_destroy(&typed);
}
END_TEST

START_TEST(an_error_gives_the_file_the_line_and_the_key)
{
    char long_line[1200] = "welcome = ";
    memset(long_line + strlen(long_line), 'a', 1100);
    const char *const cases[][2] = {
        {"[limits]\nmax-client = 3", "s.ini:2: max-client: there is no key \"max-client\": did you "
                                     "mean \"max-clients\"?"},
        {"[server]\nmax-clients = 3", "s.ini:2: max-clients: it belongs under [limits]"},
        {"[limits]\nmax-clients = 1.000", "s.ini:2: max-clients: write \"1.000\" in digits"},
        {"port = 1\n\nport = 2", "s.ini:3: port: it was already given on line 1"},
        {"port = 70000", "s.ini:1: port: \"70000\" is not a whole number"},
        {"name = a\n  b", "s.ini:2: expected KEY = VALUE"},
        {"welcome = Hi ;)", "s.ini:1: a value cannot hold"},
        {"[rooom a]", "s.ini:1: there is no section \"rooom\": did you mean \"room\"?"},
        {"[room a]\n[room a]", "s.ini:2: the room \"a\" is already on line 1"},
        {"[room a]\nrotation = quay", "s.ini:2: rotation: quay is a crane course"},
        {"[room a]\nrotation = girders\nrotation = x.tmj", "s.ini:3: rotation: x.tmj: no such"},
        {"[server]\nname = Caf\xe9", "s.ini:2: name: it must be saved as UTF-8"},
        {long_line, "s.ini:1: welcome: it is longer than 1023 bytes"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Outcome outcome = check(cases[i][0]);
        ck_assert_int_eq(outcome.status, 1);
        assert_holds(outcome.err, cases[i][1]);
        outcome_destroy(&outcome);
    }
}
END_TEST

START_TEST(paths_start_at_the_file_and_flags_override_it)
{
    mkdir("etc", 0700);
    map_file("etc/dash.tmj", MAP_DASH);
    scratch_write(
        "etc/s.ini",
        "port = 9\ndata = here\nbot-level = hard\n[room a]\nbots = 5\nrotation = dash.tmj\n");
    Outcome outcome = process_run(ARGV("hawser-server", "--port", "8", "--config", "etc/s.ini",
                                       "--bots", "2", "--check-config"));
    assert_holds(outcome.out, "port = 8\ndata = /");
    assert_holds(outcome.out, "/etc/here\n");
    assert_holds(outcome.out, "bot-level = hard\n");
    assert_holds(outcome.out, "bots = 2\nrotation = /");
    assert_holds(outcome.out, "/etc/dash.tmj\n");
    outcome_destroy(&outcome);
}
END_TEST

START_TEST(the_flag_for_bots_leaves_a_tournament_as_its_file_has_it)
{
    scratch_write("s.ini", "[room semi]\ncup-heats = 2\nbots = 3\nrotation = girders\n"
                           "[room final]\ncup-heats = 2\nrotation = girders\n");
    Outcome outcome =
        process_run(ARGV("hawser-server", "--config", "s.ini", "--bots", "2", "--check-config"));
    assert_holds(outcome.out, "[room semi]\nmode = race\nbots = 3\n");
    assert_holds(outcome.out, "[room final]\nmode = race\nbots = 0\n");
    outcome_destroy(&outcome);
}
END_TEST

START_TEST(the_printed_settings_read_back_as_themselves)
{
    Outcome first = check("welcome = Hello\nwebsocket = off\ntrusted-proxy = 127.0.0.1\n"
                          "[room a]\nrotation = girders\n");
    assert_holds(first.out, "websocket = off\n");
    assert_holds(first.out, "trusted-proxy = 127.0.0.1\n");
    Outcome second = check(first.out);
    ck_assert_str_eq(second.err, "");
    ck_assert_str_eq(second.out, first.out);
    outcome_destroy(&first);
    outcome_destroy(&second);
}
END_TEST

static void reload(const Host *host, const char *text, const char *logged)
{
    scratch_write("s.ini", text);
    process_signal(host->process, SIGHUP);
    process_await_log(host->process, logged, 60);
}

START_TEST(a_reload_drops_nobody_and_sigterm_says_why)
{
    scratch_write("s.ini", "[room old]\nmode = practice\nrotation = girders\n");
    Host host = host_start(ARGV("--config", "s.ini"));
    Process *guest = process_start(ARGV("hawser-cli", "bot", host.address, "--spectate"));
    process_await_log(host.process, "watch room=old", 60);
    reload(&host, "nmae = x\n", "the old settings stay: s.ini:1: nmae:");
    reload(&host, "name = Renamed\ndata = other\n[room new]\nrotation = girders\n",
           "reloaded rooms=1: a restart is needed for data");
    process_await_log(host.process, "move room=new from=old", 60);
    Outcome status = process_run(ARGV("hawser-cli", "status", host.address, "--seconds", "60"));
    assert_holds(status.out, "Renamed");
    host_stop(&host);
    Outcome outcome = process_wait(guest, 60);
    assert_holds(outcome.err, "the server is shutting down");
    outcome_destroy(&status);
    outcome_destroy(&outcome);
}
END_TEST

static Outcome run_bot(const Host *host, const char *password)
{
    return process_run(ARGV("hawser-cli", "bot", host->address, "--runs", "1", "--inputs",
                            "run.jsonl", "--password-file", scratch_write("guess.txt", password)));
}

START_TEST(a_reload_takes_up_an_edited_course_and_a_changed_password)
{
    const char *config =
        "password-file = password.txt\n[room a]\nmode = practice\nrotation = dash.tmj\n";
    scratch_write("s.ini", config);
    scratch_write("password.txt", "old");
    map_file("dash.tmj", MAP_OF("", MAP_LAYER(MAP_START "," MAP_FINISH)));
    Host host = host_start(ARGV("--config", "s.ini"));
    scratch_write("password.txt", "new");
    Outcome sim = solve_to(map_file("dash.tmj", MAP_DASH), "run.jsonl");
    reload(&host, config, "reloaded rooms=1");

    Outcome refused = run_bot(&host, "old");
    assert_holds(refused.err, "the password is wrong");
    Outcome bot = run_bot(&host, "new");
    assert_run_matches(&bot, 0, &sim);
    host_stop(&host);
    outcome_destroy(&sim);
    outcome_destroy(&refused);
    outcome_destroy(&bot);
}
END_TEST

RUN_TESTS("config", a_file_as_people_type_it_reads_like_a_clean_one,
          an_error_gives_the_file_the_line_and_the_key,
          paths_start_at_the_file_and_flags_override_it,
          the_printed_settings_read_back_as_themselves,
          the_flag_for_bots_leaves_a_tournament_as_its_file_has_it,
          a_reload_drops_nobody_and_sigterm_says_why,
          a_reload_takes_up_an_edited_course_and_a_changed_password)
