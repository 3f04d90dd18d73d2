/*
 * The steps that Lua gave with a delay, in the order given. Each also has a row in rules->delayed,
 * which holds its context and says when to take the next one from here.
 */
#include "calls.h"

#include "common/coder.h"

static void code_step(Coder coder, KeptStep *step)
{
    CODE_NUMBER(coder, step->due);
    CODE_NUMBER(coder, step->roles);
    CODE_TEXT(coder, step->verb);
    if (coder.out) {
        write_blob(coder.out, step->arguments.data, step->arguments.left);
    } else {
        step->arguments = read_blob(coder.in);
    }
}

bool kept_step_add(Rules *rules, const SimOperands *operands, uint32_t due)
{
    KeptStep step = *operands->kept;
    step.due = due;
    ARRAY_RESERVE(&rules->lua_steps, MAX_KEPT_STEP_BYTES);
    ByteWriter room = writer_over(rules->lua_steps.items + rules->lua_steps.count,
                                  MAX_KEPT_STEP_BYTES - rules->lua_steps.count);
    code_step((Coder){.out = &room}, &step);
    if (room.failed) {
        rule_warn(rules, operands->rule,
                  "the steps that wait out a delay take too many bytes, so this one was skipped",
                  MAX_KEPT_STEP_BYTES);
        return false;
    }
    rules->lua_steps.count += (uint32_t)room.size;
    return true;
}

bool kept_step_take(Rules *rules, Arena *arena, KeptStep *step)
{
    for (ByteReader in = reader_over(rules->lua_steps.items, rules->lua_steps.count); in.left;) {
        uint32_t start = rules->lua_steps.count - (uint32_t)in.left;
        code_step((Coder){.in = &in}, step);
        if (step->due <= rules->core->tick) {
            size_t size = step->arguments.left;
            step->arguments.data = memcpy(arena_alloc(arena, size, 1), step->arguments.data, size);
            memmove(rules->lua_steps.items + start, in.data, in.left);
            rules->lua_steps.count = start + (uint32_t)in.left;
            return true;
        }
    }
    return false;
}

bool kept_steps_are_sound(const Rules *rules)
{
    ByteReader in = reader_over(rules->lua_steps.items, rules->lua_steps.count);
    in.failed = in.left > MAX_KEPT_STEP_BYTES;
    while (in.left && !in.failed) {
        KeptStep step = {0};
        code_step((Coder){.in = &in}, &step);
        in.failed = in.failed || !sandbox_data_is_sound(step.arguments);
    }
    return !in.failed;
}
