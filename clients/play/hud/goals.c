/* What the player must do to win, and when the next wave comes. It all follows from the endings. */
#include "game/wording.h"
#include "hud/parts.h"

enum {
    MOST_GOALS = 8,
    MOST_WIDTH = 230,
    PADDING = 10,
    INDENT = 14
};

typedef struct Goal {
    Sentence words;
    Colour colour;
} Goal;

typedef struct GoalList {
    Goal items[MOST_GOALS];
    int count;
} GoalList;

static void add_goal(GoalList *goals, Colour colour, Sentence words)
{
    if (goals->count < MOST_GOALS) {
        goals->items[goals->count++] = (Goal){words, colour};
    }
}

static bool is_friend(const Game *game, uint32_t team)
{
    return has_team(game->own.friends, team);
}

static Sentence name_goal(const Game *game, const MusterEnding *ending, uint32_t team,
                          bool protects)
{
    Sentence unit = words_of(ending->unit);
    if (*ending->description) {
        return sentence("%s", ending->description);
    }
    if (!game->own.friends) {
        return sentence("The %s of team %s", unit.text, game_team(game, team).name);
    }
    return sentence("%s %s %s", protects ? "Protect" : "Destroy",
                    team == game->match.team ? "your"
                    : is_friend(game, team)  ? "your ally's"
                    : protects               ? "the"
                                             : "the enemy",
                    unit.text);
}

static bool is_constructed(const Game *game, const char *name)
{
    for (uint32_t type = 0; type < game->types.count; type++) {
        if (strcmp(game->types.items[type].name, name) == 0) {
            return game_economy(game, type).build_time > 0;
        }
    }
    return false;
}

static void add_named_units(GoalList *goals, const Game *game, const MusterEnding *ending)
{
    int before = goals->count;
    bool has_target = false;
    for (uint32_t team = 0; team < game->match.team_count; team++) {
        if (ending->left[team] < 0) {
            continue;
        }
        bool protects = ending->winner == MUSTER_NO_TEAM ? is_friend(game, team)
                                                         : !is_friend(game, ending->winner);
        has_target |= !protects;
        Sentence words = name_goal(game, ending, team, protects);
        bool is_counted = ending->left[team] > 1 || (*ending->description && !protects);
        add_goal(goals, game->colours[team],
                 is_counted ? sentence("%s: %d left", words.text, ending->left[team]) : words);
    }
    /* Fog hides whose they are, and how many. What workers construct, an enemy will have too. */
    bool is_shared = !has_target && game->own.friends && is_constructed(game, ending->unit);
    if ((goals->count == before || is_shared) && game->match.flags & MUSTER_MATCH_FOG) {
        add_goal(goals, MUTED,
                 sentence(is_shared ? "Destroy every enemy %s" : "Find the enemy %s",
                          words_of(ending->unit).text));
    }
}

static void add_ending(GoalList *goals, const Game *game, const MusterEnding *ending)
{
    bool favours_enemy = ending->winner != MUSTER_NO_TEAM && !is_friend(game, ending->winner);
    if (*ending->unit) {
        add_named_units(goals, game, ending);
    } else if (*ending->description) {
        add_goal(goals, GOLD, sentence("%s", ending->description));
    } else if (!game->own.friends) {
        return;
    } else if (strcmp(ending->when, "last_team_standing") == 0) {
        add_goal(goals, GOLD, sentence("Defeat every enemy"));
    } else if (strcmp(ending->when, "waves_survived") == 0 && !favours_enemy) {
        add_goal(goals, GOLD, sentence("Beat every wave"));
    } else if (strcmp(ending->when, "time_limit") == 0) {
        add_goal(goals, GOLD,
                 sentence("%s time runs out",
                          is_friend(game, ending->winner) ? "Hold out until" : "Win before"));
    }
}

static GoalList list_goals(const Game *game)
{
    const MusterMatch *match = &game->match;
    GoalList goals = {.count = 0};
    if (match->next_wave > match->shown_tick) {
        double seconds = ceil((match->next_wave - match->shown_tick) / match->tick_rate);
        add_goal(&goals, BAD, sentence("Wave %u comes in %.0f s", match->wave + 1, seconds));
    }
    MusterEnding ending = {.size = sizeof ending};
    for (uint32_t i = 0; muster_ending(game->client, i, &ending); i++) {
        add_ending(&goals, game, &ending);
    }
    return goals;
}

float goals_draw(const Play *play, float top)
{
    Canvas *canvas = play->canvas;
    GoalList goals = list_goals(&play->game);
    if (goals.count == 0 || play->game.match.phase == MUSTER_OVER) {
        return top;
    }
    float width = 0, height = 0;
    for (const Goal *goal = goals.items; goal < goals.items + goals.count; goal++) {
        width =
            float_clamp(text_width(canvas, FONT_SMALL, goal->words.text) + 1, width, MOST_WIDTH);
        height += draw_paragraph(canvas, vec2(0, 0), MOST_WIDTH, 0, goal->words.text);
    }
    Rect place = {HUD_MARGIN, top, width + INDENT + 2 * PADDING, height + PADDING};
    draw_rounded(canvas, place, 6, colour_fade(PANEL, 0.9f));
    Vec2 at = vec2(place.x + PADDING, top + (PADDING + LINE_HEIGHT) / 2.0f);
    for (const Goal *goal = goals.items; goal < goals.items + goals.count; goal++) {
        draw_sprite(canvas, SPRITE_DISC, vec2(at.x + 3, at.y), 3.5f, goal->colour);
        at.y +=
            draw_paragraph(canvas, vec2(at.x + INDENT, at.y), MOST_WIDTH, PALE, goal->words.text);
    }
    return rect_end(place).y + 4;
}
