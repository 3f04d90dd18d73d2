/*
 * Plain data as bytes. Equal data gives equal bytes, and equal bytes give tables of the same inner
 * shape, so `#` of a list with holes is the same whether or not a save came between.
 *
 *     value: a DataTag, then for a number or a string its bytes, and for a table
 *         varint n, varint m, the values of the keys 1 to n, and m other keys in order with theirs
 */
#include "internal.h"

#include <math.h>
#include <stdio.h>

typedef enum DataTag {
    TAG_FALSE,
    TAG_TRUE,
    TAG_INTEGER, /* the varint of its zigzag */
    TAG_FLOAT,
    TAG_STRING,
    TAG_TABLE
} DataTag;

enum {
    VALUE_WORK = 4,
    LONGEST_HEAD = 1 + 2 * 10 /* a tag and two varints */
};

typedef struct DataWriter {
    lua_State *lua;
    Sandbox *sandbox;
    const char *name;
    uint32_t depth;
    const void *tables[SANDBOX_MAX_NESTING]; /* those that the value is inside */
    TableKey path[SANDBOX_MAX_NESTING];
} DataWriter;

static _Noreturn void refuse(const DataWriter *writer, const char *problem)
{
    char place[256];
    ByteWriter text = writer_over(place, sizeof place);
    write_format(&text, "%s", writer->name);
    for (uint32_t i = 0; i < writer->depth && i < 4; i++) {
        const TableKey *key = &writer->path[i];
        if (key->type == LUA_TSTRING) {
            write_format(&text, ".%.40s", key->text);
        } else if (key->type == LUA_TNUMBER) {
            write_format(&text, "[%.14g]", key->number);
        } else {
            write_format(&text, "[%s]", key->integer ? "true" : "false");
        }
    }
    sandbox_fail(writer->lua, "%s%s %s", place, writer->depth > 4 ? "..." : "", problem);
}

/* Room for a value's own bytes, which `commit` then adds to the data. */
static ByteWriter reserve(const DataWriter *writer, size_t text_size)
{
    Sandbox *sandbox = writer->sandbox;
    ARRAY_RESERVE(&sandbox->data, sandbox->data.count + LONGEST_HEAD + text_size);
    return writer_over(sandbox->data.items + sandbox->data.count, LONGEST_HEAD + text_size);
}

static void commit(const DataWriter *writer, ByteWriter bytes)
{
    Sandbox *sandbox = writer->sandbox;
    sandbox->data.count += (uint32_t)bytes.size;
    sandbox->data_work += VALUE_WORK;
    if (sandbox->data.count > SANDBOX_MAX_STATE) {
        sandbox_fail(writer->lua, "%s is too large: the limit is %d KiB", writer->name,
                     SANDBOX_MAX_STATE >> 10);
    }
}

static void write_scalar(const DataWriter *writer)
{
    lua_State *lua = writer->lua;
    int type = lua_type(lua, -1);
    size_t size = 0;
    const char *text = type == LUA_TSTRING ? lua_tolstring(lua, -1, &size) : NULL;
    ByteWriter bytes = reserve(writer, size);
    if (text) {
        write_u8(&bytes, TAG_STRING);
        write_blob(&bytes, text, size);
    } else if (type == LUA_TBOOLEAN) {
        write_u8(&bytes, lua_toboolean(lua, -1) ? TAG_TRUE : TAG_FALSE);
    } else if (lua_isinteger(lua, -1)) {
        uint64_t bits = (uint64_t)lua_tointeger(lua, -1);
        write_u8(&bytes, TAG_INTEGER);
        write_varint(&bytes, bits << 1 ^ (0 - (bits >> 63)));
    } else if (type != LUA_TNUMBER) {
        refuse(writer, "is a function, and only plain data can be kept");
    } else if (isnan(lua_tonumber(lua, -1))) {
        refuse(writer, "is not a number (NaN), and only plain data can be kept");
    } else {
        write_u8(&bytes, TAG_FLOAT);
        write_bytes(&bytes, &(lua_Number){lua_tonumber(lua, -1)}, sizeof(lua_Number));
    }
    commit(writer, bytes);
}

static void enter_table(DataWriter *writer)
{
    const void *table = lua_topointer(writer->lua, -1);
    for (uint32_t i = 0; i < writer->depth; i++) {
        if (writer->tables[i] == table) {
            refuse(writer, "is a table that it is inside of, and such a cycle cannot be kept");
        }
    }
    if (writer->depth == SANDBOX_MAX_NESTING) {
        char problem[64];
        snprintf(problem, sizeof problem, "is nested too deeply: the limit is %d tables",
                 SANDBOX_MAX_NESTING);
        refuse(writer, problem);
    }
    writer->tables[writer->depth++] = table;
    sandbox_need_stack(writer->lua, 8);
    sandbox_expand(writer->lua, -1);
}

static lua_Integer count_items(lua_State *lua)
{
    lua_Integer count = 0;
    while (lua_rawgeti(lua, -1, count + 1) != LUA_TNIL) {
        lua_pop(lua, 1);
        count++;
    }
    lua_pop(lua, 1);
    return count;
}

/* Pops it. */
static void write_value(DataWriter *writer)
{
    lua_State *lua = writer->lua;
    Sandbox *sandbox = writer->sandbox;
    if (!lua_istable(lua, -1)) {
        write_scalar(writer);
        lua_pop(lua, 1);
        return;
    }
    enter_table(writer);
    TableKey *key = &writer->path[writer->depth - 1];
    lua_Integer items = count_items(lua);
    uint32_t first = sandbox->keys.count, others = keys_list(lua, -1, items);
    ByteWriter head = reserve(writer, 0);
    write_u8(&head, TAG_TABLE);
    write_varint(&head, (uint64_t)items);
    write_varint(&head, others);
    commit(writer, head);
    for (lua_Integer i = 1; i <= items; i++) {
        *key = (TableKey){LUA_TNUMBER, .number = (lua_Number)i};
        lua_rawgeti(lua, -1, i);
        write_value(writer);
    }
    for (uint32_t i = 0; i < others; i++) {
        *key = sandbox->keys.items[first + i];
        key_push(lua, key);
        write_scalar(writer);
        lua_rawget(lua, -2);
        write_value(writer);
    }
    sandbox->keys.count = first;
    writer->depth--;
    lua_pop(lua, 1);
}

ByteReader sandbox_write_data(lua_State *lua, int index, const char *name)
{
    DataWriter writer;
    writer.lua = lua;
    writer.sandbox = sandbox_of(lua);
    writer.name = name;
    writer.depth = writer.sandbox->data.count = 0;
    lua_pushvalue(lua, index);
    write_value(&writer);
    const uint8_t empty[] = {TAG_TABLE, 0, 0}, *bytes = writer.sandbox->data.items;
    return reader_over(bytes, memcmp(bytes, empty, sizeof empty) ? writer.sandbox->data.count : 0);
}

static lua_Number read_float(ByteReader *data)
{
    lua_Number number = 0;
    read_into(data, &number, sizeof number);
    return number;
}

static void read_value(lua_State *lua, ByteReader *data)
{
    DataTag tag = read_u8(data);
    sandbox_of(lua)->data_work += VALUE_WORK;
    if (tag == TAG_TABLE) {
        int items = (int)read_number(data), others = (int)read_number(data);
        sandbox_need_stack(lua, 8);
        lua_createtable(lua, items, others);
        for (int i = 1; i <= items; i++) {
            read_value(lua, data);
            lua_rawseti(lua, -2, i);
        }
        for (int i = 0; i < others; i++) {
            read_value(lua, data);
            read_value(lua, data);
            lua_rawset(lua, -3);
        }
    } else if (tag == TAG_STRING) {
        ByteReader text = read_blob(data);
        lua_pushlstring(lua, (const char *)text.data, text.left);
    } else if (tag == TAG_FLOAT) {
        lua_pushnumber(lua, read_float(data));
    } else if (tag == TAG_INTEGER) {
        uint64_t bits = read_varint(data, UINT64_MAX);
        lua_pushinteger(lua, (lua_Integer)(bits >> 1 ^ (0 - (bits & 1))));
    } else {
        lua_pushboolean(lua, tag == TAG_TRUE);
    }
}

void sandbox_read_data(lua_State *lua, ByteReader data)
{
    if (data.left == 0) {
        lua_newtable(lua);
    } else {
        read_value(lua, &data);
    }
}

/* `room` is how many tables may yet be nested. */
static void check_value(ByteReader *data, uint32_t room)
{
    uint8_t tag = read_u8(data);
    if (tag == TAG_TABLE && room > 0) {
        uint64_t items = read_varint(data, data->left), others = read_varint(data, data->left);
        for (uint64_t i = 0; i < items + others && !data->failed; i++) {
            if (i >= items) {
                check_value(data, 0);
            }
            check_value(data, room - 1);
        }
    } else if (tag == TAG_STRING) {
        size_t size = read_blob(data).left;
        data->failed |= size > SANDBOX_MAX_STRING;
    } else if (tag == TAG_FLOAT) {
        lua_Number number = read_float(data);
        data->failed |= isnan(number) != 0;
    } else if (tag == TAG_INTEGER) {
        read_varint(data, UINT64_MAX);
    } else if (tag > TAG_TRUE) {
        data->failed = true;
    }
}

bool sandbox_data_is_sound(ByteReader data)
{
    if (data.left == 0) {
        return true;
    }
    data.failed |= data.data[0] != TAG_TABLE || data.left > SANDBOX_MAX_STATE;
    check_value(&data, SANDBOX_MAX_NESTING);
    return !data.failed && data.left == 0;
}
