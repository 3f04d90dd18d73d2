/* Which snapshot datagrams have arrived, and so which baselines a client holds. */
#include "viewer.h"

enum {
    TIMEOUT_SECONDS = 3
};

static Flight *flight_at(Flights *flights, uint32_t sequence)
{
    return &flights->flights[sequence % MAX_FLIGHTS];
}

static Parcel *parcel_at(Flights *flights, uint32_t index)
{
    return &flights->parcels[index % MAX_PARCELS];
}

static void deliver(Viewer *viewer, Parcel *parcel)
{
    Copy *copy = &viewer->copies.items[parcel->group];
    Edition *spent = parcel->edition;
    bool newer = !copy->acknowledged || copy->acknowledged->number < spent->number;
    bool still_held = copy->sends - parcel->send < BLOCK_HISTORY;
    if (newer && still_held) {
        spent = copy->acknowledged;
        copy->acknowledged = parcel->edition;
        copy->box = parcel->edition->frame->box;
    }
    edition_release(&viewer->replicator->pool, spent);
}

/* Nothing is sent again. The block just counts as changed, unless a later copy is on its way. */
static void lose(Viewer *viewer, Parcel *parcel)
{
    Copy *copy = &viewer->copies.items[parcel->group];
    if (copy->sends == parcel->send) {
        copy->sent_serial = 0;
    }
    edition_release(&viewer->replicator->pool, parcel->edition);
}

static void retire_oldest(Viewer *viewer)
{
    Flights *flights = &viewer->flights;
    const Flight *flight = flight_at(flights, flights->oldest++);
    for (uint32_t i = 0; !flight->arrived && i < flight->parcel_count; i++) {
        lose(viewer, parcel_at(flights, flight->first_parcel + i));
    }
    flights->oldest_parcel += flight->parcel_count;
}

uint32_t flights_begin(Viewer *viewer)
{
    Flights *flights = &viewer->flights;
    if (flights->next - flights->oldest == MAX_FLIGHTS) {
        retire_oldest(viewer);
    }
    *flight_at(flights, flights->next) =
        (Flight){.sent = viewer->replicator->beat, .first_parcel = flights->next_parcel};
    return flights->next++;
}

void flights_add(Viewer *viewer, uint32_t group, Edition *edition)
{
    Flights *flights = &viewer->flights;
    edition->references++;
    *parcel_at(flights, flights->next_parcel++) =
        (Parcel){edition, group, ++viewer->copies.items[group].sends};
    flight_at(flights, flights->next - 1)->parcel_count++;
}

void flights_end(Viewer *viewer, size_t size)
{
    Flights *flights = &viewer->flights;
    flight_at(flights, flights->next - 1)->size = (uint16_t)(size + PACKET_OVERHEAD);
    viewer->replicator->counters.snapshots_sent++;
    if (viewer->replicator->options.perfect) {
        flights_acknowledge(viewer, flights->next - 1, UINT64_MAX);
        retire_oldest(viewer);
    }
}

/* The last flights are left for the headers that go out whatever happens. */
bool flights_have_room(const Flights *flights)
{
    return flights->next - flights->oldest < MAX_FLIGHTS / 8 * 7 &&
           flights->next_parcel - flights->oldest_parcel < MAX_PARCELS;
}

static void arrive(Viewer *viewer, Flight *flight)
{
    Flights *flights = &viewer->flights;
    flight->arrived = true;
    flights->heard = viewer->replicator->beat;
    if (flight->sent > flights->latest_arrival) {
        flights->latest_arrival = flight->sent;
    }
    budget_note_arrival(&viewer->budget, flight->size, flights->heard - flight->sent);
    for (uint32_t i = 0; i < flight->parcel_count; i++) {
        deliver(viewer, parcel_at(flights, flight->first_parcel + i));
    }
}

void flights_acknowledge(Viewer *viewer, uint32_t newest, uint64_t missing)
{
    Flights *flights = &viewer->flights;
    if (newest >= flights->next) {
        return;
    }
    for (uint32_t back = 0; back <= ACK_WINDOW && newest >= flights->oldest + back; back++) {
        Flight *flight = flight_at(flights, newest - back);
        if (!flight->arrived && (back == 0 || !(missing >> (back - 1) & 1))) {
            arrive(viewer, flight);
        }
    }
}

void flights_expire(Viewer *viewer)
{
    Flights *flights = &viewer->flights;
    Replicator *replicator = viewer->replicator;
    uint32_t overtaking = replicator->tick_rate / 5;
    while (flights->oldest != flights->next) {
        const Flight *flight = flight_at(flights, flights->oldest);
        if (!flight->arrived) {
            if (flights->latest_arrival <= flight->sent + overtaking &&
                replicator->beat <= flight->sent + TIMEOUT_SECONDS * replicator->tick_rate) {
                return;
            }
            budget_note_loss(&viewer->budget);
            replicator->counters.snapshots_lost++;
        }
        retire_oldest(viewer);
    }
}

void flights_release(Viewer *viewer)
{
    while (viewer->flights.oldest != viewer->flights.next) {
        retire_oldest(viewer);
    }
}
