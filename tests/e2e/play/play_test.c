/* What a player does at the window, the real server carries out. A spectator checks it. */
#include "display.h"

#include "muster.h"
#include "support/files.h"

#include <criterion/criterion.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#define LAUNCHER (MUSTER_SOURCE_DIR "/clients/play/with-server.sh")

static MusterClient *spectator;
static Process *player;
static char address[32];

static void finish(void)
{
    muster_close(spectator);
    display_close();
}

TestSuite(play, .init = display_open, .fini = finish, .timeout = 240);

static void wait_a_moment(void)
{
    pause_briefly();
    cr_assert(process_is_running(player), "%s", process_stderr(player));
    if (spectator) {
        muster_update(spectator, muster_now());
    }
}

#define AWAIT(condition)                                                       \
    for (double give_up = seconds_now() + 60; !(condition); wait_a_moment()) { \
        cr_assert_lt(seconds_now(), give_up, "never: " #condition);            \
    }

/* For gestures that do nothing until the window has caught up with the match. */
#define REPEAT_UNTIL(gesture, condition)                                                \
    do {                                                                                \
        double again = 0;                                                               \
        AWAIT((condition) ||                                                            \
              (seconds_now() > again && ((gesture), again = seconds_now() + 0.6) < 0)); \
    } while (0)

static const char *scenario_file(const char *rest)
{
    char text[2048];
    snprintf(text, sizeof text, "{'map': {'size': " DISPLAY_MAP_SIZE "}, %s}", rest);
    for (char *quote = text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    return temp_file("scene.json", text);
}

static void serve(const char *scenario)
{
    Process *server = PROCESS_START(PROGRAM("muster"), "serve", scenario_file(scenario), "--port",
                                    "0", "--threads", "1", "--debug");
    snprintf(address, sizeof address, "127.0.0.1:%d", process_await_port(server));
}

static void start(const char *scenario)
{
    serve(scenario);
    spectator = muster_connect(
        &(MusterOptions){sizeof(MusterOptions), .address = address, .role = MUSTER_SPECTATOR});
    player = PLAY(address);
    AWAIT(muster_cells(spectator));
}

static void quit(int expected_status)
{
    xdotool("keydown ctrl keydown q keyup q keyup ctrl");
    cr_expect_eq(process_status(player), expected_status, "%s", process_stderr(player));
}

typedef struct FoundUnits {
    MusterUnit items[16];
    uint32_t count;
} FoundUnits;

static FoundUnits living(const char *type_name)
{
    FoundUnits all, found = {0};
    all.count = muster_units(spectator, all.items, 16, sizeof(MusterUnit));
    cr_assert_leq(all.count, 16);
    for (uint32_t i = 0; i < all.count; i++) {
        MusterType type = {.size = sizeof type};
        muster_type(spectator, all.items[i].type, &type);
        if (strcmp(type.name, type_name) == 0 && !(all.items[i].flags & MUSTER_UNIT_DEAD)) {
            found.items[found.count++] = all.items[i];
        }
    }
    return found;
}

static uint32_t count_near(const char *type, Vec2 place, float within)
{
    FoundUnits units = living(type);
    uint32_t count = 0;
    for (uint32_t i = 0; i < units.count; i++) {
        count += vec2_distance(vec2(units.items[i].x, units.items[i].y), place) < within;
    }
    return count;
}

static uint32_t count_with(const char *type, enum MusterStance stance)
{
    FoundUnits units = living(type);
    uint32_t count = 0;
    for (uint32_t i = 0; i < units.count; i++) {
        count += units.items[i].stance == stance;
    }
    return count;
}

/* The kinds of the unit's orders, as letters in the order of MusterOrderKind: "mp". */
static bool has_orders(const char *type, const char *expected)
{
    MusterInspection report = {.size = sizeof report};
    muster_inspect(spectator, living(type).items[0].id);
    bool same = muster_inspection(spectator, &report) && report.order_count == strlen(expected);
    for (uint32_t i = 0; same && i < report.order_count; i++) {
        same =
            report.orders[i].kind <= MUSTER_HOLD && "mapkcfh"[report.orders[i].kind] == expected[i];
    }
    return same;
}

static uint32_t phase(void)
{
    MusterMatch match = {.size = sizeof match};
    muster_match(spectator, &match);
    return match.phase;
}

Test(play, an_army_is_selected_grouped_and_ordered)
{
    start("'teams': [{'name': 'blue', 'seats': 1}, {'name': 'red'}], 'wait_for_ready': true,"
          "'types': {'soldier': {'speed': 30, 'sight': 3}, 'archer': {'speed': 0.1, 'sight': 1},"
          "          'dummy': {'hp': 1}},"
          "'units': [{'type': 'soldier', 'team': 'blue', 'at': [2, 2]},"
          "          {'type': 'soldier', 'team': 'blue', 'at': [4, 2]},"
          "          {'type': 'archer', 'team': 'blue', 'at': [2, 7]},"
          "          {'type': 'dummy', 'team': 'red', 'at': [24, 7]}]");
    AWAIT(pixel_at(vec2(2.25f, 2.2f)).blue > 150);
    cr_assert_eq(phase(), MUSTER_WAITING);
    xdotool("key Return");
    AWAIT(phase() == MUSTER_RUNNING);

    point_at(vec2(2, 2));
    REPEAT_UNTIL(xdotool("click --repeat 2 --delay 1 1 key x"),
                 count_with("soldier", MUSTER_DEFENSIVE) == 2);
    cr_expect_eq(count_with("archer", MUSTER_AGGRESSIVE), 1);
    xdotool("key ctrl+1");

    drag(vec2(0.5f, 5), vec2(5, 8.5f));
    right_click(vec2(8, 7));
    xdotool("keydown shift key p");
    left_click(vec2(12, 7));
    xdotool("keyup shift key Escape");
    AWAIT(has_orders("archer", "mp"));
    xdotool("key h");
    AWAIT(has_orders("archer", "h"));
    xdotool("key f");
    left_click(vec2(4, 2));
    AWAIT(has_orders("archer", "f"));
    xdotool("key a");
    left_click(vec2(12, 7));
    AWAIT(has_orders("archer", "a"));
    xdotool("key s");
    AWAIT(has_orders("archer", ""));

    xdotool("key 1");
    right_click(vec2(15, 3));
    AWAIT(count_near("soldier", vec2(15, 3), 2) == 2);
    cr_expect(has_orders("archer", ""));
    right_click(vec2(24, 7));
    AWAIT(living("dummy").count == 0);
    quit(0);
}

static bool looks_red(Vec2 place)
{
    Pixel pixel = pixel_at(place);
    return pixel.red > 130 && pixel.red > pixel.green + 30;
}

Test(play, buildings_are_placed_sold_and_train)
{
    start("'teams': [{'name': 'blue', 'seats': 1, 'gold': 1000, 'builds': ['tower']}],"
          "'types': {'soldier': {'speed': 30, 'cost': 10, 'train_time': 0.1},"
          "          'barracks': {'trains': ['soldier']}},"
          "'units': [{'type': 'barracks', 'team': 'blue', 'at': [4.5, 5.5]}],"
          "'script': [{'time': 0, 'do': 'set_cell', 'cell': [20, 4], 'to': 'wall'}]");
    Vec2 wall = vec2(20.5f, 4.5f), open = vec2(12.5f, 4.5f), rally = vec2(14, 8);
    point_at(wall);
    REPEAT_UNTIL(xdotool("key q"), looks_red(wall));
    point_at(open);
    AWAIT(pixel_at(open).green > pixel_at(vec2(15, 2)).green + 25);
    cr_expect_not(looks_red(open));
    drag(open, vec2(14.5f, 4.5f));
    AWAIT(count_near("tower", vec2(13.5f, 4.5f), 1.1f) == 3);

    REPEAT_UNTIL((left_click(open), xdotool("key Delete")), count_near("tower", open, 0.1f) == 0);
    cr_expect_eq(living("tower").count, 2);

    left_click(vec2(4.5f, 5.5f));
    right_click(rally);
    xdotool("key q");
    AWAIT(count_near("soldier", rally, 1.5f) == 1);
    quit(0);
}

Test(play, the_keys_steer_a_hero)
{
    start("'teams': [{'name': 'blue', 'seats': 1}, {'name': 'red'}],"
          "'types': {'hero': {'speed': 20}, 'dummy': {'hp': 1}},"
          "'units': [{'type': 'hero', 'team': 'blue', 'at': [16, 7]},"
          "          {'type': 'dummy', 'team': 'red', 'at': [25.5, 8.5]}]");
    REPEAT_UNTIL(xdotool("keyup d keydown d"), count_near("hero", vec2(25.5f, 7), 0.5f) == 1);
    cr_expect_eq(living("dummy").count, 1);
    xdotool("keyup d key space");
    AWAIT(living("dummy").count == 0);
    quit(0);
}

Test(play, abilities_get_keys_from_the_scenario_alone)
{
    start("'teams': [{'name': 'blue', 'seats': 1, 'gold': 10}],"
          "'abilities': {'blink': {'target': 'point', 'range': 30, 'button': 2,"
          "                        'steps': [{'do': 'teleport', 'to': '$point'}]},"
          "              'grow': {'cost': 10, 'steps': [{'do': 'morph', 'type': 'tower'}]}},"
          "'types': {'hero': {'abilities': ['blink']},"
          "          'hut': {'base': 'tower', 'abilities': ['grow']}},"
          "'units': [{'type': 'hero', 'team': 'blue', 'at': [3, 3]},"
          "          {'type': 'hut', 'team': 'blue', 'at': [6.5, 7.5]}]");
    /* With a hero the view is closer: 32 pixels to a cell. */
    REPEAT_UNTIL(xdotool("mousemove 224 132 key e"), count_near("hero", vec2(7, 3), 0.5f) == 1);
    REPEAT_UNTIL(xdotool("mousemove 208 276 click 1 key b"), living("tower").count == 1);
    quit(0);
}

/* Red once it has fallen, until the match starts again. */
static bool tells_of_a_death(void)
{
    for (int x = 200; x < 440; x++) {
        Pixel pixel = pixel_in_window(x, 144);
        if (pixel.red > 230 && pixel.green < 130) {
            return true;
        }
    }
    return false;
}

#define DOOMED_HERO                                                                           \
    "'teams': [{'name': 'blue', 'seats': 1}],"                                                \
    "'units': [{'name': 'me', 'type': 'hero', 'team': 'blue', 'at': [16, 9]}],"               \
    "'on': [{'event': 'enter', 'area': [17, 0, 9, 15], 'steps': [{'do': 'damage', 'amount': " \
    "999}]}]"

static void die_and_restart(void)
{
    REPEAT_UNTIL(xdotool("keyup d keydown d"), tells_of_a_death());
    xdotool("keyup d key ctrl+r");
    AWAIT(!tells_of_a_death());
    REPEAT_UNTIL(xdotool("keyup d keydown d"), tells_of_a_death());
    xdotool("keyup d");
    quit(0);
}

Test(play, a_heros_death_is_told_and_the_match_restarted)
{
    const char *scenario = scenario_file(DOOMED_HERO);
    player = PLAY(scenario);
    die_and_restart();

    setenv("MUSTER_PROGRAMS", MUSTER_BIN_DIR, 1);
    player = PROCESS_START(LAUNCHER, scenario, "--", "--window", "640x480");
    die_and_restart();
    cr_expect(strstr(process_stderr(player), "a player asked"), "%s", process_stderr(player));
}

static bool shows_menu(void)
{
    Pixel first_row = pixel_in_window(600, 80);
    return first_row.blue == 0x8f && first_row.red == 0x2c;
}

static long last_count_in_view(void)
{
    const char *log = process_stderr(player), *last = NULL;
    for (const char *next = log; (next = strstr(next, " units in view")); next++) {
        last = next;
    }
    while (last && last > log && last[-1] != '\n') {
        last--;
    }
    return last ? strtol(last, NULL, 10) : 0;
}

Test(play, a_demo_is_picked_from_the_menu)
{
    player = PLAY(scenario_file("'teams': [{'name': 'blue', 'seats': 1}]"), "--stats");
    process_await(player, "units in view");
    xdotool("mousemove 2 240 key F10");
    AWAIT(shows_menu());
    xdotool("key 1");
    AWAIT(!shows_menu());
    AWAIT(last_count_in_view() > 100);
    quit(0);
}

Test(play, a_replay_is_paused_and_sought)
{
    const char *replay = temp_path("walk");
    const char *scenario =
        scenario_file("'teams': [{'name': 'red'}], 'types': {'dummy': {'radius': 2}},"
                      "'units': [{'name': 'it', 'type': 'dummy', 'team': 'red', 'at': [4, 7]}],"
                      "'script': [{'time': 100, 'do': 'move', 'units': 'it', 'to': [20, 7]}]");
    Process *sim =
        PROCESS_RUN(PROGRAM("muster"), "sim", scenario, "--seconds", "110", "--record", replay);
    cr_assert_eq(process_status(sim), 0, "%s", process_stderr(sim));
    Vec2 start = vec2(3.3f, 7.8f), end = vec2(19.3f, 7.8f);
    player = PLAY(replay);
    AWAIT(looks_red(start));
    xdotool("key space key End");
    AWAIT(looks_red(end) && !looks_red(start));
    xdotool("key comma key comma");
    AWAIT(looks_red(start) && !looks_red(end));
    xdotool("key f key f key f key f key f key f key space");
    AWAIT(looks_red(end));
    quit(0);
}

/* A hash of the top bar's bright pixels. Zero until there are some. */
static uint64_t top_bar_text(void)
{
    uint64_t hash = 0;
    for (int i = 0; i < 200 * 12; i++) {
        int x = 60 + i % 200, y = 12 + i / 200;
        hash = pixel_in_window(x, y).green > 200 ? hash * 31 + i : hash;
    }
    return hash;
}

/* A font without these letters would draw the same boxes for each. */
Test(play, greek_and_cyrillic_names_are_drawn)
{
    const char *names[] = {"Жук", "Щит", "Ωδή"};
    uint64_t drawn[3];
    for (int i = 0; i < 3; i++) {
        char teams[100];
        snprintf(teams, sizeof teams, "'min_players': 2, 'teams': [{'name': '%s', 'seats': 2}]",
                 names[i]);
        serve(teams);
        player = PLAY(address);
        AWAIT((drawn[i] = top_bar_text()) && drawn[i] == top_bar_text());
        quit(0);
    }
    cr_expect(drawn[0] != drawn[1] && drawn[1] != drawn[2]);
}

Test(play, a_refusal_is_explained)
{
    serve("'teams': [{'name': 'blue', 'seats': 1}]");
    player = PLAY(address, "--team", "mauve");
    process_await(player, "no such team");
    quit(1);
}

Test(play, a_password_is_read_as_an_editor_saves_it)
{
    setenv("MUSTER_PASSWORD", "open sesame", 1);
    serve("'teams': [{'name': 'red', 'seats': 1}], 'types': {'dummy': {'radius': 2}},"
          "'units': [{'type': 'dummy', 'team': 'red', 'at': [4, 7]}]");
    unsetenv("MUSTER_PASSWORD");
    player = PLAY(address, "--password-file", temp_file("password", "\xef\xbb\xbfopen sesame\r\n"));
    AWAIT(looks_red(vec2(3.3f, 7.8f)));
    quit(0);
}

Test(play, the_launcher_stops_its_server_with_the_client)
{
    setenv("MUSTER_PROGRAMS", MUSTER_BIN_DIR, 1);
    player = PROCESS_START(LAUNCHER, "towers", "--", "--window", "640x480", "--name", "ana");
    process_await(player, "\"ana\" joined keepers");
    quit(0);
    cr_expect(strstr(process_stderr(player), "closed at tick"), "%s", process_stderr(player));

    Process *misspelt = PROCESS_RUN(LAUNCHER, "no-such-demo");
    cr_expect_eq(process_status(misspelt), 2);
    cr_expect(strstr(process_stderr(misspelt), "no-such-demo"));
}

static void expect_bad_usage(Process *process, const char *said)
{
    cr_expect_eq(process_status(process), 2);
    cr_expect(strstr(process_stderr(process), said), "%s", process_stderr(process));
}

Test(play_usage, mistakes_are_named_before_a_window_opens)
{
    expect_bad_usage(PLAY("lost.replay"), "lost.replay: No such file");
    expect_bad_usage(PLAY(temp_file("junk", "This is not a recording of anything.")), "junk");
    expect_bad_usage(PLAY("127.0.0.1:70000"), "127.0.0.1:70000");
    expect_bad_usage(PLAY("--window", "big"), "--window");
    expect_bad_usage(PLAY("--token-file", temp_file("empty", "")), "too few lines");
    cr_expect(
        strstr(process_stdout(PROCESS_RUN(PROGRAM("muster-play"), "--version")), MUSTER_VERSION));
}

Test(play, a_worker_gathers_builds_and_cancels)
{
    start(
        "'teams': [{'name': 'blue', 'seats': 1, 'builds': []}, {'name': 'wild', 'neutral': true}],"
        "'types': {'peon': {'base': 'worker', 'speed': 30, 'builds': ['farm'],"
        "                   'gathers': {'gold': {'time': 0.1}}},"
        "          'hut': {'brain': 'building', 'footprint': 1, 'depot': ['gold']},"
        "          'farm': {'brain': 'building', 'footprint': 2, 'cost': 20, 'build_time': 1000},"
        "          'mine': {'brain': 'building', 'footprint': 2, 'yields': 20}},"
        "'units': [{'type': 'peon', 'team': 'blue', 'at': [2, 2]},"
        "          {'type': 'hut', 'team': 'blue', 'at': [2.5, 6.5]},"
        "          {'type': 'mine', 'team': 'wild', 'at': [12, 6]}]");
    AWAIT(pixel_at(vec2(2.5f, 6.5f)).blue > 150);
    REPEAT_UNTIL((xdotool("key F4"), right_click(vec2(12, 6))), living("mine").count == 0);
    AWAIT(has_orders("peon", ""));
    REPEAT_UNTIL((xdotool("key q"), left_click(vec2(16, 4))), living("farm").count == 1);
    AWAIT(count_near("peon", vec2(16, 4), 2.5f) == 1);
    cr_assert(living("farm").items[0].flags & MUSTER_UNIT_SITE);
    REPEAT_UNTIL((left_click(vec2(16.3f, 3.7f)), xdotool("key BackSpace")),
                 living("farm").count == 0);
}
