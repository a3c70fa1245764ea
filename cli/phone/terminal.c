#include "phone/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

enum { ESCAPE = 27, SEQUENCE_WAIT_MS = 50, LONGEST_SEQUENCE = 16 };

/* The alternate screen, with no cursor and no wrapping. */
static const char enter[] = "\033[?1049h\033[?25l\033[?7l";
static const char leave[] = "\033[m\033[?7h\033[?25h\033[?1049l";

/* Signal handlers need these. */
static int descriptor = -1;
static struct termios original;
static volatile sig_atomic_t taken;

/* Signals that ask for a redraw are let in only while waiting for a key, so none is missed. */
static sigset_t while_waiting;

void terminal_write(verbete_text bytes) {
    for (size_t done = 0; done < bytes.length;) {
        ssize_t written = write(descriptor, bytes.bytes + done, bytes.length - done);
        if (written < 0 && errno != EINTR) {
            return;
        }
        done += written > 0 ? (size_t)written : 0;
    }
}

static void take(void) {
    struct termios raw = original;
    raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO | IEXTEN);
    raw.c_iflag &= ~(tcflag_t)IXON;
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    taken = 1;
    tcsetattr(descriptor, TCSANOW, &raw);
    terminal_write((verbete_text){enter, sizeof enter - 1});
}

static void give_back(void) {
    if (taken) {
        terminal_write((verbete_text){leave, sizeof leave - 1});
        tcsetattr(descriptor, TCSANOW, &original);
        taken = 0;
    }
}

static void handle(int number, void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_NODEFER};
    sigaction(number, &action, NULL);
}

/* Lets the signal do what it would have. Only a stop comes back. */
static void on_leaving(int number) {
    int saved = errno;
    bool was_taken = taken;
    give_back();
    handle(number, SIG_DFL);
    raise(number);
    handle(number, on_leaving);
    if (was_taken) {
        take();
    }
    errno = saved;
}

static void on_redraw(int number) {
    (void)number;
}

static void catch_signals(void) {
    static const int leaving[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM, SIGTSTP, SIGPIPE,
                                  SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ, SIGABRT,
                                  SIGSEGV, SIGBUS,  SIGILL,  SIGFPE};
    for (size_t i = 0; i < sizeof leaving / sizeof *leaving; i++) {
        struct sigaction old;
        if (sigaction(leaving[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN) {
            handle(leaving[i], on_leaving);
        }
    }
    sigset_t redraws;
    sigemptyset(&redraws);
    sigaddset(&redraws, SIGWINCH);
    sigaddset(&redraws, SIGCONT);
    sigprocmask(SIG_BLOCK, &redraws, &while_waiting);
    handle(SIGWINCH, on_redraw);
    handle(SIGCONT, on_redraw);
}

int terminal_open(void) {
    descriptor = isatty(STDIN_FILENO) ? open("/dev/tty", O_RDWR | O_CLOEXEC) : -1;
    if (descriptor < 0 || tcgetattr(descriptor, &original) != 0) {
        terminal_close();
        return cli_fail("keypad type needs a terminal; in a script, use 'verbete keypad decode'");
    }
    catch_signals();
    take();
    return CLI_OK;
}

void terminal_close(void) {
    give_back();
    if (descriptor >= 0) {
        close(descriptor);
        descriptor = -1;
    }
}

/* Waits for a byte, for ever if `wait` is NULL. */
static int read_byte(const struct timespec *wait) {
    struct pollfd input = {.fd = descriptor, .events = POLLIN};
    int ready = ppoll(&input, 1, wait, &while_waiting);
    if (ready == 0 || (ready < 0 && errno == EINTR)) {
        return TERMINAL_REDRAW;
    }
    unsigned char byte;
    return ready > 0 && read(descriptor, &byte, 1) == 1 ? byte : TERMINAL_CLOSED;
}

/* The rest of a control sequence: parameters, then a final byte from '@' to '~'. */
static int read_sequence(const struct timespec *wait) {
    char sequence[LONGEST_SEQUENCE + 1] = "";
    for (size_t length = 0; length < LONGEST_SEQUENCE; length++) {
        int byte = read_byte(wait);
        if (byte >= 'A' && byte <= 'D') {
            return TERMINAL_UP + byte - 'A';
        }
        sequence[length] = (char)byte;
        if (byte >= '@') {
            break;
        }
    }
    if (strcmp(sequence, "3~") == 0) {
        return TERMINAL_DELETE;
    }
    return strcmp(sequence, "Z") == 0 ? TERMINAL_BACK_TAB : TERMINAL_REDRAW;
}

int terminal_read_key(void) {
    static const struct timespec briefly = {.tv_nsec = SEQUENCE_WAIT_MS * 1000000L};
    int byte = read_byte(NULL);
    if (byte != ESCAPE) {
        return byte;
    }
    byte = read_byte(&briefly);
    if (byte == '[' || byte == 'O') {
        return read_sequence(&briefly);
    }
    return byte == TERMINAL_REDRAW ? ESCAPE : TERMINAL_REDRAW;
}

terminal_size terminal_measure(void) {
    struct winsize size;
    bool known = ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col && size.ws_row;
    return known ? (terminal_size){size.ws_col, size.ws_row} : (terminal_size){80, 24};
}
