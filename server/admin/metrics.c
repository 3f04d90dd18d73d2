/* No token guards these, so they name no match and no player. */
#include "metrics.h"

#include "common/text.h"
#include "content/names.h"

#include <inttypes.h>
#include <stdlib.h>
#include <uv.h>

#define REPLACEMENT "\xef\xbf\xbd"

/* The samples of one metric, told apart by one label. */
typedef struct MetricFamily {
    ByteWriter *out;
    const char *name, *label;
} MetricFamily;

static MetricFamily begin_family(ByteWriter *out, const char *type, const char *name,
                                 const char *label, const char *help)
{
    write_format(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
    return (MetricFamily){out, name, label};
}

/* What cannot be shown becomes U+FFFD and its code, so that different texts stay different. */
static void write_label_text(ByteWriter *out, const char *text)
{
    while (*text) {
        size_t length = utf8_character_length(text);
        if (*text == '\\' || *text == '"' || *text == '\n') {
            write_format(out, "\\%c", *text == '\n' ? 'n' : *text);
        } else if (length == 0 || (unsigned char)*text < ' ' || *text == 0x7f ||
                   strncmp(text, REPLACEMENT, strlen(REPLACEMENT)) == 0) {
            write_format(out, REPLACEMENT "%02x", length > 1 ? 0 : (unsigned char)*text);
        } else {
            write_bytes(out, text, length);
        }
        text += length > 0 ? length : 1;
    }
}

static void sample(MetricFamily family, const char *label_text, uint64_t value)
{
    write_format(family.out, "%s{%s=\"", family.name, family.label);
    write_label_text(family.out, label_text);
    write_format(family.out, "\"} %" PRIu64 "\n", value);
}

static void counter(ByteWriter *out, const char *name, uint64_t value, const char *help)
{
    begin_family(out, "counter", name, NULL, help);
    write_format(out, "%s %" PRIu64 "\n", name, value);
}

static void gauge(ByteWriter *out, const char *name, double value, const char *help)
{
    begin_family(out, "gauge", name, NULL, help);
    write_format(out, "%s %.15g\n", name, value);
}

static void write_ticks(ByteWriter *out, const HostCounters *now)
{
    const char *name = "muster_tick_duration_seconds";
    begin_family(out, "histogram", name, NULL, "Time for one tick of one match, with snapshots.");
    uint64_t so_far = 0;
    for (int i = 0; i < HOST_TICK_BUCKETS - 1; i++) {
        so_far += now->tick_buckets[i];
        write_format(out, "%s_bucket{le=\"%g\"} %" PRIu64 "\n", name, host_tick_bounds[i], so_far);
    }
    write_format(out, "%s_bucket{le=\"+Inf\"} %" PRIu64 "\n", name, now->ticks);
    write_format(out, "%s_sum %.6f\n%s_count %" PRIu64 "\n", name, now->tick_seconds, name,
                 now->ticks);
    counter(out, "muster_tick_overruns_total", now->overruns,
            "Ticks that ended after the next was due.");
    counter(out, "muster_ticks_skipped_total", now->ticks_skipped,
            "Ticks' worth of time let go by matches that fell behind.");
    gauge(out, "muster_load_ratio", now->load,
          "Share of the workers' time that ticks took lately.");
    gauge(out, "muster_overloaded", now->overloaded, "1 while overloaded.");
    gauge(out, "muster_draining", now->draining, "1 while draining.");
}

static void write_matches(ByteWriter *out, const HostCounters *now)
{
    gauge(out, "muster_matches", now->matches, "Matches in any state.");
    gauge(out, "muster_matches_slow", now->slow_matches, "Matches that cannot keep up.");
    gauge(out, "muster_units", now->units, "Living units.");
    counter(out, "muster_matches_started_total", now->matches_started, "Matches started.");
    counter(out, "muster_matches_ended_total", now->matches_ended, "Matches ended.");
    counter(out, "muster_matches_refused_total", now->matches_refused,
            "Matches refused while full, overloaded or draining.");
    counter(out, "muster_saves_total", now->saves, "Saves written.");
    counter(out, "muster_saves_failed_total", now->saves_failed, "Saves that failed.");
    counter(out, "muster_reloads_total", now->reloads, "Edits applied to running matches.");
    counter(out, "muster_reloads_failed_total", now->reloads_failed, "Edits turned down.");
}

static void write_scenarios(ByteWriter *out, const Host *host)
{
    MetricFamily family = begin_family(out, "gauge", "muster_scenario_matches", "scenario",
                                       "Loaded matches of each scenario.");
    Names names = {0};
    uint32_t *counts = memory_alloc(host_match_count(host) + 1, sizeof *counts);
    for (uint32_t i = 0; i < host_match_count(host); i++) {
        const char *scenario = host_match_at(host, i).scenario;
        if (*scenario) {
            counts[names_add(&names, scenario)]++;
        }
    }
    for (uint32_t i = 0; i < names.list.count; i++) {
        sample(family, names.list.items[i], counts[i]);
    }
    names_free(&names);
    free(counts);
}

static void write_clients(ByteWriter *out, const HostCounters *now)
{
    gauge(out, "muster_players", now->players, "Connected players.");
    gauge(out, "muster_spectators", now->spectators, "Connected spectators.");
    gauge(out, "muster_directors", now->directors, "Connected directors.");
    gauge(out, "muster_clients_away", now->away, "Clients whose place is held.");
    gauge(out, "muster_newcomers", now->net.newcomers, "Connections not yet admitted.");
    counter(out, "muster_joins_total", now->joins, "Clients admitted.");
    counter(out, "muster_rejoins_total", now->rejoins, "Clients that retook their place.");
    counter(out, "muster_commands_total", now->match.commands, "Commands given to matches.");
}

static void write_traffic(ByteWriter *out, const HostCounters *now)
{
    const NetCounters *net = &now->net;
    counter(out, "muster_sent_bytes_total", net->bytes_sent, "UDP payload sent.");
    counter(out, "muster_received_bytes_total", net->bytes_received, "UDP payload received.");
    counter(out, "muster_datagrams_sent_total", net->datagrams_sent, "Datagrams sent.");
    counter(out, "muster_datagrams_received_total", net->datagrams_received, "Datagrams received.");
    counter(out, "muster_snapshots_sent_total", now->match.snapshots_sent,
            "Snapshot datagrams sent.");
    counter(out, "muster_snapshots_lost_total", now->match.snapshots_lost,
            "Snapshot datagrams never acknowledged.");
    counter(out, "muster_events_shed_total", now->match.events_shed,
            "Combat events that did not fit a client's budget.");
    gauge(out, "muster_packet_loss_ratio", net->loss,
          "Share of reliable packets resent lately, averaged over the clients.");
}

static void write_refusals(ByteWriter *out, const HostCounters *now)
{
    MetricFamily ends = begin_family(out, "counter", "muster_connections_ended_total", "reason",
                                     "Connections refused or ended.");
    for (uint32_t reason = REASON_NONE + 1; reason < REASON_COUNT; reason++) {
        sample(ends, reason_name(reason), now->net.ends[reason]);
    }
    MetricFamily refusals =
        begin_family(out, "counter", "muster_commands_refused_total", "reason", "Orders refused.");
    for (uint32_t kind = 0; kind < MATCH_REFUSAL_KINDS; kind++) {
        if (match_refusal_name(kind)) {
            sample(refusals, match_refusal_name(kind), now->match.refusals[kind]);
        }
    }
    MetricFamily drops = begin_family(out, "counter", "muster_packets_dropped_total", "reason",
                                      "Datagrams or packets thrown away.");
    for (NetDrop drop = 0; drop < NET_DROP_COUNT; drop++) {
        sample(drops, net_drop_name(drop), now->net.drops[drop]);
    }
}

static void write_process(ByteWriter *out)
{
    sample(begin_family(out, "gauge", "muster_build_info", "version", "Always 1."), MUSTER_VERSION,
           1);
    size_t resident;
    if (uv_resident_set_memory(&resident) == 0) {
        gauge(out, "process_resident_memory_bytes", (double)resident, "Resident memory.");
    }
    uv_rusage_t spent;
    if (uv_getrusage(&spent) == 0) {
        const char *name = "process_cpu_seconds_total";
        begin_family(out, "counter", name, NULL, "Processor time, user and system.");
        write_format(out, "%s %.6f\n", name,
                     (double)(spent.ru_utime.tv_sec + spent.ru_stime.tv_sec) +
                         (double)(spent.ru_utime.tv_usec + spent.ru_stime.tv_usec) / 1e6);
    }
}

void metrics_write(const Host *host, uint64_t unauthorized_requests, ByteWriter *out)
{
    HostCounters now = host_counters(host);
    write_ticks(out, &now);
    write_matches(out, &now);
    write_scenarios(out, host);
    write_clients(out, &now);
    write_traffic(out, &now);
    write_refusals(out, &now);
    counter(out, "muster_admin_unauthorized_total", unauthorized_requests,
            "Admin requests without the right token.");
    write_process(out);
}
