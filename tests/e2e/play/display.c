#include "display.h"

#include "support/files.h"

#include <arpa/inet.h>
#include <criterion/criterion.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

/* Where the map lies in the window. */
enum {
    ZOOM = 24,
    LEFT = 8,
    TOP = 48
};

static Process *x_server;
static const char *screen_file;

void display_open(void)
{
    screen_file = temp_file("screen/Xvfb_screen0", "");
    x_server = PROCESS_START("Xvfb", "-displayfd", "1", "-screen", "0", "640x480x24", "-nolisten",
                             "tcp", "-noreset", "-extension", "GLX", "-fbdir", temp_path("screen"));
    while (!strchr(process_stdout(x_server), '\n')) {
        cr_assert(process_is_running(x_server), "Xvfb: %s", process_stderr(x_server));
        pause_briefly();
    }
    char display[32];
    snprintf(display, sizeof display, ":%ld", strtol(process_stdout(x_server), NULL, 10));
    setenv("DISPLAY", display, 1);
    setenv("SDL_VIDEODRIVER", "x11", 1);
    /* Emulated OpenGL is slow to start, and leaks. */
    setenv("SDL_RENDER_DRIVER", "software", 1);
    setenv("SDL_FRAMEBUFFER_ACCELERATION", "0", 1);
    /* SDL is to leave the displaytop's bus alone, and free what libdbus took. */
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
    setenv("SDL_SHUTDOWN_DBUS_ON_QUIT", "1", 1);
}

/* Killed outright, it would leave its socket behind. */
void display_close(void)
{
    if (x_server) {
        process_stop(x_server, SIGTERM);
    }
}

void xdotool(const char *words)
{
    char *text = strdup(words), *rest = text;
    const char *argv[32] = {"xdotool"};
    for (int i = 1; rest && i < 31; i++) {
        argv[i] = strsep(&rest, " ");
    }
    Process *tool = process_run(argv);
    free(text);
    cr_assert_eq(process_status(tool), 0, "xdotool %s: %s", words, process_stderr(tool));
}

static void move_and(Vec2 place, const char *then)
{
    char words[80];
    snprintf(words, sizeof words, "mousemove %.0f %.0f%s", LEFT + ZOOM * place.x,
             TOP + ZOOM * place.y, then);
    xdotool(words);
}

void point_at(Vec2 place)
{
    move_and(place, "");
}

void left_click(Vec2 place)
{
    move_and(place, " click --delay 1 1");
}

void right_click(Vec2 place)
{
    move_and(place, " click --delay 1 3");
}

void drag(Vec2 from, Vec2 to)
{
    move_and(from, " mousedown 1");
    move_and(to, " mouseup 1");
}

/* The screen is kept as an XWD file: a header of big-endian words, a palette, and the rows. */
Pixel pixel_in_window(long x, long y)
{
    enum {
        HEADER_SIZE = 0,
        ROW_SIZE = 12,
        PALETTE_COUNT = 19,
        PALETTE_ENTRY_SIZE = 12
    };
    uint32_t header[PALETTE_COUNT + 1];
    Pixel pixel;
    FILE *file = fopen(screen_file, "rb");
    cr_assert(file && fread(header, sizeof header, 1, file) == 1);
    long rows = ntohl(header[HEADER_SIZE]) + ntohl(header[PALETTE_COUNT]) * PALETTE_ENTRY_SIZE;
    fseek(file, rows + y * ntohl(header[ROW_SIZE]) + x * 4, SEEK_SET);
    cr_assert_eq(fread(&pixel, sizeof pixel, 1, file), 1);
    fclose(file);
    return pixel;
}

Pixel pixel_at(Vec2 place)
{
    return pixel_in_window(LEFT + (long)(ZOOM * place.x), TOP + (long)(ZOOM * place.y));
}
