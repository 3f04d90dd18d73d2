/* The points are sorted along a Z-order curve, and each leaf holds a run of them. */
#include "point_tree.h"

#include "common/sort.h"

enum {
    LEAF_POINTS = 8,
    CURVE_STEPS = 65535 /* across all the points, so that it tells apart even those of a heap */
};

static const TreeBox EMPTY_BOX = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}, INFINITY};

void point_tree_clear(PointTree *tree)
{
    tree->added.count = 0;
}

void point_tree_add(PointTree *tree, TreePoint point)
{
    ARRAY_PUSH(&tree->added, point);
}

static uint32_t spread_bits(uint32_t bits)
{
    bits = (bits | bits << 8) & 0x00ff00ffu;
    bits = (bits | bits << 4) & 0x0f0f0f0fu;
    bits = (bits | bits << 2) & 0x33333333u;
    return (bits | bits << 1) & 0x55555555u;
}

static TreeBox box_union(TreeBox a, TreeBox b)
{
    return (TreeBox){vec2(float_min(a.low.x, b.low.x), float_min(a.low.y, b.low.y)),
                     vec2(float_max(a.high.x, b.high.x), float_max(a.high.y, b.high.y)),
                     a.least_strength < b.least_strength ? a.least_strength : b.least_strength};
}

static void sort_points(PointTree *tree)
{
    uint32_t count = tree->points.count = tree->added.count;
    ARRAY_RESERVE(&tree->points, count + 1);
    ARRAY_RESERVE(&tree->keys, 2 * count + 1);
    uint64_t *keys = tree->keys.items;
    TreeBox all = EMPTY_BOX;
    for (uint32_t i = 0; i < count; i++) {
        Vec2 at = tree->added.items[i].at;
        all = box_union(all, (TreeBox){at, at, 0});
    }
    float scale = CURVE_STEPS / (float_max(all.high.x - all.low.x, all.high.y - all.low.y) + 0.01f);
    for (uint32_t i = 0; i < count; i++) {
        Vec2 at = vec2_scale(vec2_sub(tree->added.items[i].at, all.low), scale);
        uint64_t place = spread_bits((uint32_t)at.x) | spread_bits((uint32_t)at.y) << 1;
        keys[i] = place << 32 | i;
    }
    sort_keys(keys, keys + count, count);
    for (uint32_t i = 0; i < count; i++) {
        tree->points.items[i] = tree->added.items[sort_key_index(keys[i])];
    }
}

void point_tree_build(PointTree *tree)
{
    sort_points(tree);
    uint32_t leaves = 1;
    while (leaves * LEAF_POINTS < tree->points.count) {
        leaves *= 2;
    }
    tree->first_leaf = leaves;
    ARRAY_RESERVE(&tree->boxes, 2 * leaves);
    TreeBox *boxes = tree->boxes.items;
    for (uint32_t leaf = 0; leaf < leaves; leaf++) {
        TreeBox box = EMPTY_BOX;
        uint32_t end = u32_min((leaf + 1) * LEAF_POINTS, tree->points.count);
        for (uint32_t i = leaf * LEAF_POINTS; i < end; i++) {
            TreePoint point = tree->points.items[i];
            box = box_union(box, (TreeBox){point.at, point.at, point.strength});
        }
        boxes[leaves + leaf] = box;
    }
    for (size_t node = leaves - 1; node > 0; node--) {
        boxes[node] = box_union(boxes[2 * node], boxes[2 * node + 1]);
    }
}

typedef struct TreeSearch {
    const PointTree *tree;
    Vec2 centre;
    CrowdVisitor *visit;
    TreeReach *reach;
    void *context;
    float limit;
} TreeSearch;

/* Squared, and never more than that of a point inside, however the floats round. */
static float gap_to_box(const TreeSearch *search, uint32_t node)
{
    const TreeBox *box = &search->tree->boxes.items[node];
    Vec2 at = search->centre;
    float dx = float_max(float_max(box->low.x - at.x, at.x - box->high.x), 0);
    float dy = float_max(float_max(box->low.y - at.y, at.y - box->high.y), 0);
    return dx * dx + dy * dy;
}

/* The nearest goes first, since for many visitors it settles the leaf. */
static void search_leaf(TreeSearch *search, uint32_t leaf)
{
    const TreePoint *points = search->tree->points.items + (size_t)leaf * LEAF_POINTS;
    uint32_t count = u32_min(search->tree->points.count - leaf * LEAF_POINTS, LEAF_POINTS);
    uint32_t nearest = 0;
    float distances[LEAF_POINTS] = {0};
    for (uint32_t i = 0; i < count; i++) {
        distances[i] = vec2_distance_squared(points[i].at, search->centre);
        nearest = distances[i] < distances[nearest] ? i : nearest;
    }
    for (uint32_t turn = 0; turn < count && distances[nearest] <= search->limit; turn++) {
        uint32_t i = turn == 0 ? nearest : turn == nearest ? 0 : turn;
        if (distances[i] <= search->limit) {
            search->limit =
                search->visit(search->context, points[i].slot, distances[i], search->limit);
        }
    }
}

static bool is_worth_a_look(const TreeSearch *search, uint32_t node, float gap)
{
    if (gap > search->limit || !search->reach) {
        return gap <= search->limit;
    }
    float reach = search->reach(search->context, search->tree->boxes.items[node].least_strength);
    return reach >= 0 && gap <= reach * reach;
}

static void search_node(TreeSearch *search, uint32_t node)
{
    if (node >= search->tree->first_leaf) {
        search_leaf(search, node - search->tree->first_leaf);
        return;
    }
    float gaps[] = {gap_to_box(search, 2 * node), gap_to_box(search, 2 * node + 1)};
    uint32_t nearer = gaps[1] < gaps[0];
    if (is_worth_a_look(search, 2 * node + nearer, gaps[nearer])) {
        search_node(search, 2 * node + nearer);
    }
    if (is_worth_a_look(search, 2 * node + !nearer, gaps[!nearer])) {
        search_node(search, 2 * node + !nearer);
    }
}

void point_tree_search(const PointTree *tree, Vec2 centre, float radius, CrowdVisitor *visit,
                       TreeReach *reach, void *context)
{
    search_node(&(TreeSearch){tree, centre, visit, reach, context, radius * radius}, 1);
}

void point_tree_release(PointTree *tree)
{
    free(tree->added.items);
    free(tree->points.items);
    free(tree->keys.items);
    free(tree->boxes.items);
}
