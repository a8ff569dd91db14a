/* What is installed beside the programs: man pages, completion and units. Runs from the top of the
 * source tree. tests/install/run has the whole installs. */
#include "server/settings.h"
#include "tests/support/scene.h"

#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

static const char *shell(Venue *venue, const char *script)
{
    Run *run = VENUE_RUN(venue, "/bin/bash", "-ec", script);
    assert_exit(run, 0, "");
    return run->out;
}

/* What may follow the words, without the meanings. */
static GStrv choices(Venue *venue, const char *program, const char *words)
{
    g_auto(GStrv) argv = g_strsplit(
        venue_text(venue, "%s --complete %s", venue_program(venue, program), words), " ", 0);
    g_autofree char *out = NULL;
    assert_true(g_spawn_sync(NULL, argv, NULL, 0, NULL, NULL, &out, NULL, NULL, NULL));
    GStrv lines = g_strsplit(g_strchomp(out), "\n", 0);
    for (char **line = lines; *line; line++)
        g_strdelimit(*line, "\t", '\0');
    return lines;
}

/* Adds what the page lacks to `missing`. */
static void look_up(const char *page, const char *pattern, const char *what, GString *missing)
{
    if (!g_regex_match_simple(pattern, page, G_REGEX_MULTILINE, 0))
        g_string_append_printf(missing, "\n  %s", what);
}

static void look_up_options(Venue *venue, const char *program, const char *page, const char *words,
                            GString *missing)
{
    g_auto(GStrv) options = choices(venue, program, venue_text(venue, "%s--", words));
    assert_true(g_strv_contains((const char *const *)options, "--data"));
    for (char **option = options; *option; option++)
        look_up(page, venue_text(venue, "Fl (-[a-z-]+ \\| )*%s( |$)", *option + 1),
                venue_text(venue, "%s %s%s", program, words, *option), missing);
}

static void look_up_program(Venue *venue, const char *program, GString *missing)
{
    const char *page = venue_read(venue, venue_text(venue, "man/%s.1", program));
    g_auto(GStrv) commands = choices(venue, program, "");
    assert_non_null(commands[0]);
    look_up_options(venue, program, page, "", missing);
    for (char **command = commands; *command; command++) {
        const char *words = venue_text(venue, "%s ", *command);
        g_auto(GStrv) verbs = choices(venue, program, words);
        look_up(page, venue_text(venue, "^\\.It Cm %s( |$)", *command),
                venue_text(venue, "%s %s", program, *command), missing);
        look_up_options(venue, program, page, words, missing);
        for (char **verb = verbs; *verb; verb++) {
            look_up(page, venue_text(venue, "^\\.It Cm %s (.* )?%s( |$)", *command, *verb),
                    venue_text(venue, "%s %s%s", program, words, *verb), missing);
            look_up_options(venue, program, page, venue_text(venue, "%s%s ", words, *verb),
                            missing);
        }
    }
}

static void every_command_and_option_is_in_its_man_page(void **state)
{
    g_autoptr(GString) missing = g_string_new(NULL);
    look_up_program(*state, "usher", missing);
    look_up_program(*state, "usherd", missing);
    if (missing->len)
        fail_msg("man/ has no entry for:%s", missing->str);
}

static void every_setting_is_in_the_man_page_under_its_heading(void **state)
{
    const char *page = venue_read(*state, "man/usherd.conf.5"), *group;
    g_autoptr(GString) missing = g_string_new(NULL);
    const char *const *names;
    for (size_t i = 0; (names = settings_known(i, &group)); i++)
        for (; *names; names++)
            look_up(page,
                    venue_text(*state, "^\\.Ql \\[%s\\].*\n((?!\\.El).*\n)*?\\.It Ic (.* )?%s( |$)",
                               group, *names),
                    venue_text(*state, "[%s] %s", group, *names), missing);
    if (missing->len)
        fail_msg("man/usherd.conf.5 has no entry for:%s", missing->str);
}

static void assert_completes(Venue *venue, const char *line, const char *expected)
{
    assert_string_equal(
        shell(venue, venue_text(venue,
                                ". share/completion/usher.bash; COMP_LINE='%s'; COMP_POINT=%zu; "
                                "_usher '%s'; printf %%s \"${COMPREPLY[*]}\"",
                                line, strlen(line), venue_program(venue, "usher"))),
        expected);
}

static void bash_completes_commands_options_and_their_choices(void **state)
{
    assert_completes(*state, "usher enr", "enrol");
    assert_completes(*state, "usher --data sync hall a", "add");
    assert_completes(*state, "usher site add Rex --address host:1 --cur", "--currency");
    assert_completes(*state, "usher terminal add --role ki", "kiosk");
    assert_completes(*state, "usher lot import --dry-run ", "");
    assert_completes(*state, "usher qr ", "door");
    assert_completes(*state, "usher --data ", "");
    assert_completes(*state, "usher nonsense ", "");
}

static void an_install_stays_in_destdir_and_an_uninstall_takes_all_of_it(void **state)
{
    Venue *venue = *state;
    const char *stage = venue_text(venue, "%s/a stage", venue->folder);
    const char *make = venue_text(
        venue, "env -u MAKEFLAGS make -s -o all BUILD='%s' DESTDIR='%s' PREFIX=/opt/usher",
        venue_keep(venue, g_path_get_dirname(venue_program(venue, "usher"))), stage);
    shell(venue, venue_text(venue, "umask 077; %s install", make));
    assert_contains(
        shell(venue, venue_text(venue,
                                "cd '%s/opt/usher'; test -z \"$(find . ! -perm -o+r)\"; "
                                "ls share/man/man5/usherd.conf.5 share/doc/usher/docs/api.md; "
                                "bin/usher --version; cat lib/systemd/system/usherd.service",
                                stage)),
        "\nExecStart=\"/opt/usher/bin/usherd\" serve");
    assert_string_equal(
        shell(venue, venue_text(venue, "%s uninstall >&2; find '%s' -type f", make, stage)), "");
}

static void the_server_tells_its_service_manager_when_it_is_ready(void **state)
{
    Venue *venue = *state;
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    g_snprintf(address.sun_path, sizeof address.sun_path, "%s/notify", venue->folder);
    int fd = socket(AF_UNIX, SOCK_DGRAM | SOCK_NONBLOCK, 0);
    assert_int_equal(bind(fd, (struct sockaddr *)&address, sizeof address), 0);
    venue_stop(venue, SIGTERM);
    g_setenv("NOTIFY_SOCKET", address.sun_path, TRUE);
    venue_start(venue);
    g_unsetenv("NOTIFY_SOCKET");
    char heard[16] = "";
    VENUE_WAIT(recv(fd, heard, sizeof heard - 1, 0) > 0);
    close(fd);
    assert_string_equal(heard, "READY=1");
}

/* Only root can give the folder away. For anyone else, the files must simply be their own. */
static void what_is_written_in_a_folder_belongs_to_its_owner(void **state)
{
    Venue *venue = *state;
    uid_t owner = geteuid() == 0 ? 65534 : geteuid();
    const char *folder = venue_text(venue, "%s/service", venue->folder);
    shell(venue, venue_text(venue, "chmod o+x '%s'; install -d -m 700 -o %u '%s'", venue->folder,
                            owner, folder));
    assert_exit(VENUE_RUN(venue, "usherd", "init", "--data", folder), 0, "");
    assert_contains(shell(venue, venue_text(venue, "ls '%s'", folder)), "usherd.db");
    assert_string_equal(shell(venue, venue_text(venue, "find '%s' ! -uid %u", folder, owner)), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_and_option_is_in_its_man_page),
        cmocka_unit_test(every_setting_is_in_the_man_page_under_its_heading),
        cmocka_unit_test(bash_completes_commands_options_and_their_choices),
        cmocka_unit_test(an_install_stays_in_destdir_and_an_uninstall_takes_all_of_it),
        cmocka_unit_test(the_server_tells_its_service_manager_when_it_is_ready),
        cmocka_unit_test(what_is_written_in_a_folder_belongs_to_its_owner),
    };
    return cmocka_run_group_tests(tests, scene_open, scene_close);
}
