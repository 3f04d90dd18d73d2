#include "platform/sockets.h"

#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>

#ifdef __linux__
#include <linux/filter.h>
#endif

void platform_quiet_udp_socket(intptr_t socket)
{
#ifdef __linux__
    const uint32_t udp_header_bytes = 8;
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_LEN, 0),
        BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, udp_header_bytes, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, UINT32_MAX),
        BPF_STMT(BPF_RET | BPF_K, 0),
    };
    struct sock_fprog program = {sizeof steps / sizeof *steps, steps};
    setsockopt((int)socket, SOL_SOCKET, SO_ATTACH_FILTER, &program, sizeof program);
#else
    (void)socket;
#endif
}

int platform_socket_error(void)
{
    return errno;
}

int platform_socket_code(void)
{
    return errno;
}

const bool PLATFORM_REUSES_ADDRESSES = true;
const bool PLATFORM_POLLS_PIPES = true;

/* It got the lowest free number. */
int64_t platform_files_left_after(intptr_t socket)
{
    return sysconf(_SC_OPEN_MAX) - socket;
}
