#include "addresses.h"

#include <stdlib.h>
#include <string.h>

/* IPv4 is held as ::ffff:a.b.c.d. */
typedef struct Ip {
    uint8_t bytes[16];
} Ip;

enum {
    IPV4_AT = 12
};

static const Ip ipv4_prefix = {{[10] = 0xff, [11] = 0xff}};

static bool parse_ip(const char *text, size_t length, Ip *ip)
{
    char copy[INET6_ADDRSTRLEN];
    *ip = ipv4_prefix;
    return (size_t)snprintf(copy, sizeof copy, "%.*s", (int)length, text) < sizeof copy &&
           (uv_inet_pton(AF_INET, copy, ip->bytes + IPV4_AT) == 0 ||
            uv_inet_pton(AF_INET6, copy, ip->bytes) == 0);
}

static bool parse_range(const char *text, Ip *ip, int64_t *bits)
{
    size_t length = strcspn(text, "/");
    int64_t most = strchr(text, ':') ? 128 : 32, given = most;
    bool valid = parse_ip(text, length, ip) &&
                 (!text[length] || flag_set(&(Flag){.integer = &given, .most = (double)most},
                                            text + length + 1, &(Error){0}));
    *bits = 128 - most + given;
    return valid;
}

bool proxy_check(const char *range, Error *err)
{
    return parse_range(range, &(Ip){0}, &(int64_t){0}) ||
           FAIL(err, "expected an address or a range such as 10.0.0.0/8, not \"%s\"", range);
}

static bool is_in_range(const Ip *ip, const char *range)
{
    Ip first;
    int64_t bits;
    bool inside = parse_range(range, &first, &bits);
    for (int64_t bit = 0; inside && bit < bits; bit++) {
        inside = !((ip->bytes[bit / 8] ^ first.bytes[bit / 8]) & 0x80 >> bit % 8);
    }
    return inside;
}

static ClientAddress describe(const FlagList *proxies, const Ip *ip)
{
    ClientAddress address = {0};
    if (memcmp(ip, &ipv4_prefix, IPV4_AT) == 0) {
        uint32_t host; /* as ENet has it, so that both kinds of client share an address's limits */
        memcpy(&host, ip->bytes + IPV4_AT, sizeof host);
        address.key = host;
        uv_inet_ntop(AF_INET, &host, address.text, sizeof address.text);
    } else {
        memcpy(&address.key, ip->bytes, sizeof address.key); /* a household has a whole /64 */
        address.key = ~address.key;                          /* unlike any IPv4 address */
        uv_inet_ntop(AF_INET6, ip->bytes, address.text, sizeof address.text);
    }
    for (size_t i = 0; i < proxies->count; i++) {
        address.is_trusted_proxy |= is_in_range(ip, proxies->items[i]);
    }
    return address;
}

ClientAddress client_address(const FlagList *proxies, struct sockaddr_in from)
{
    Ip ip = ipv4_prefix;
    memcpy(ip.bytes + IPV4_AT, &from.sin_addr, sizeof from.sin_addr);
    ClientAddress address = describe(proxies, &ip);
    size_t length = strlen(address.text);
    snprintf(address.text + length, sizeof address.text - length, ":%u", ntohs(from.sin_port));
    return address;
}

/* Some proxies add the port: 192.0.2.1:5000 or [2001:db8::1]:5000. */
static bool parse_hop(const char *hop, Ip *ip)
{
    hop += strspn(hop, " \t[");
    return parse_ip(hop, strcspn(hop, " \t]"), ip) || parse_ip(hop, strcspn(hop, ":"), ip);
}

ClientAddress client_address_forwarded(const FlagList *proxies, ClientAddress from, char *header)
{
    while (from.is_trusted_proxy && *header) {
        char *comma = strrchr(header, ',');
        Ip ip;
        if (!parse_hop(comma ? comma + 1 : header, &ip)) {
            break;
        }
        from = describe(proxies, &ip);
        *(comma ? comma : header) = '\0';
    }
    return from;
}
