#include "widgets/menu.h"

#include "common/integer.h"
#include "draw/text.h"
#include "game/wording.h"

enum {
    MOST_WIDTH = 860,
    MOST_ROW_HEIGHT = 92,
    HEADER_HEIGHT = 52,
    FOOTER_HEIGHT = 56,
    PADDING = 14,
    ACTION_WIDTH = 130
};

static const struct {
    MenuChoice choice;
    const char *key, *label;
} ACTIONS[] = {
    {MENU_CLOSE, "Esc", "Back"}, {MENU_RESTART, "R", "Restart"}, {MENU_QUIT, "Q", "Quit"}};

static float row_height(const Menu *menu, const Canvas *canvas)
{
    float room = canvas->size.y - HEADER_HEIGHT - FOOTER_HEIGHT - 2 * PADDING;
    return floorf(float_min(room / (float)int_max(menu->demos.count, 1), MOST_ROW_HEIGHT));
}

static Rect menu_place(const Menu *menu, const Canvas *canvas)
{
    float width = float_min(canvas->size.x - 2 * PADDING, MOST_WIDTH);
    float height = HEADER_HEIGHT + row_height(menu, canvas) * menu->demos.count + FOOTER_HEIGHT;
    return (Rect){roundf((canvas->size.x - width) / 2), roundf((canvas->size.y - height) / 2),
                  width, height};
}

static Rect row_place(const Menu *menu, const Canvas *canvas, int index)
{
    Rect place = menu_place(menu, canvas);
    float height = row_height(menu, canvas);
    return (Rect){place.x + PADDING, place.y + HEADER_HEIGHT + height * index,
                  place.w - 2 * PADDING, height - 4};
}

static Rect action_place(const Menu *menu, const Canvas *canvas, size_t index)
{
    Rect place = menu_place(menu, canvas);
    return (Rect){place.x + PADDING + (ACTION_WIDTH + 8) * (float)index,
                  place.y + place.h - FOOTER_HEIGHT + 8, ACTION_WIDTH, 34};
}

static bool is_allowed(const Menu *menu, MenuChoice choice)
{
    return choice != MENU_RESTART || menu->can_restart;
}

static void draw_picture(Canvas *canvas, const Demo *demo, Rect room)
{
    if (demo->picture) {
        float scale = float_min(room.w / demo->size.x, room.h / demo->size.y);
        Vec2 half = vec2_scale(demo->size, scale / 2), centre = rect_centre(room);
        draw_texture(canvas, demo->picture, (Rect){0, 0, demo->size.x, demo->size.y},
                     rect_between(vec2_sub(centre, half), vec2_add(centre, half)));
    }
}

static void draw_demo(const Menu *menu, Canvas *canvas, int index)
{
    const Demo *demo = &menu->demos.items[index];
    Rect row = row_place(menu, canvas, index), picture = {row.x + 6, row.y + 6, 0, row.h - 12};
    picture.w = picture.h * 1.7f;
    draw_rounded(canvas, row, 8, index == menu->selected ? 0x2c5c8fffu : 0x1d2531ffu);
    draw_picture(canvas, demo, picture);
    Vec2 at = vec2(rect_end(picture).x + PADDING, row.y + 19);
    float width = rect_end(row).x - PADDING - at.x;
    float end = draw_textf(canvas, FONT_MEDIUM, at, GOLD, "%d  ", index + 1);
    draw_text(canvas, FONT_MEDIUM, vec2(end, at.y), WHITE, sentence("%s", demo->name).text);
    at.y += 24;
    if (draw_paragraph(canvas, at, width, 0, demo->description) <= row.h - 28) {
        draw_paragraph(canvas, at, width, PALE, demo->description);
    } else if (row.h >= 52) {
        Sentence first = sentence("%.*s.", (int)strcspn(demo->description, "."), demo->description);
        draw_clipped(canvas, FONT_SMALL, at, width, PALE, first.text);
    }
}

void menu_draw(Menu *menu, Canvas *canvas, Vec2 pointer)
{
    demos_update(&menu->demos, canvas);
    Rect place = menu_place(menu, canvas);
    draw_rect(canvas, (Rect){0, 0, canvas->size.x, canvas->size.y}, colour_fade(BACKDROP, 0.6f));
    draw_rounded(canvas, place, 12, PANEL | 0xff);
    Vec2 at = vec2(place.x + PADDING + 6, place.y + HEADER_HEIGHT / 2.0f + 2);
    at.x = draw_text(canvas, FONT_MEDIUM, at, CALM, menu->demos.count ? "Play a demo" : "Muster");
    draw_clipped(canvas, FONT_SMALL, vec2(at.x + 20, at.y + 1), rect_end(place).x - at.x - 30,
                 MUTED, menu->note ? menu->note : "");
    for (int i = 0; i < menu->demos.count; i++) {
        draw_demo(menu, canvas, i);
    }
    for (size_t i = 0; i < COUNT_OF(ACTIONS); i++) {
        Rect button = action_place(menu, canvas, i);
        bool allowed = is_allowed(menu, ACTIONS[i].choice);
        draw_rounded(canvas, button, 6,
                     allowed && rect_contains(button, pointer) ? 0x2c5c8fffu : 0x1d2531ffu);
        at = vec2(button.x + PADDING, rect_centre(button).y);
        at.x = draw_text(canvas, FONT_SMALL, at, allowed ? GOLD : MUTED, ACTIONS[i].key) + 10;
        draw_text(canvas, FONT_SMALL, at, allowed ? PALE : MUTED, ACTIONS[i].label);
    }
}

MenuChoice menu_take_key(Menu *menu, SDL_Keycode key)
{
    int count = menu->demos.count;
    if (key >= SDLK_1 && key < SDLK_1 + count) {
        menu->selected = key - SDLK_1;
        return MENU_DEMO;
    }
    if ((key == SDLK_UP || key == SDLK_DOWN) && count > 0) {
        menu->selected = (menu->selected + (key == SDLK_UP ? count - 1 : 1)) % count;
    }
    switch (key) {
    case SDLK_RETURN:
    case SDLK_KP_ENTER:
        return count > 0 ? MENU_DEMO : MENU_NOTHING;
    case SDLK_ESCAPE:
    case SDLK_F10:
        return MENU_CLOSE;
    case SDLK_r:
        return menu->can_restart ? MENU_RESTART : MENU_NOTHING;
    case SDLK_q:
        return MENU_QUIT;
    default:
        return MENU_NOTHING;
    }
}

MenuChoice menu_point(Menu *menu, const Canvas *canvas, Vec2 pointer)
{
    for (int i = 0; i < menu->demos.count; i++) {
        if (rect_contains(row_place(menu, canvas, i), pointer)) {
            menu->selected = i;
            return MENU_DEMO;
        }
    }
    for (size_t i = 0; i < COUNT_OF(ACTIONS); i++) {
        if (rect_contains(action_place(menu, canvas, i), pointer) &&
            is_allowed(menu, ACTIONS[i].choice)) {
            return ACTIONS[i].choice;
        }
    }
    return rect_contains(menu_place(menu, canvas), pointer) ? MENU_NOTHING : MENU_CLOSE;
}
