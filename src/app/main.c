/* dacey: a batch engine for the rolling-die puzzle.
 *
 * src/lib is the library, which reads and solves cases. src/app is the program around it.
 * docs/architecture.md maps their folders, and .ci/layers says which of them may use which.
 *
 * To follow `dacey run DIR`, read driver/driver.c, commands/run/ and engine/engine.h. */
#include "commands/commands.h"

/* If a standard stream is closed, the next file opened would take its number and get its text.
 * The stand-in is opened the wrong way round, so that using it still fails. */
static void occupy_standard_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) < 0) {
            (void)open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
        }
    }
}

int main(int argc, char **argv) {
    static char stderr_buffer[BUFSIZ]; /* for a write per line, not per byte */
    (void)setvbuf(stderr, stderr_buffer, _IOLBF, sizeof stderr_buffer);
    occupy_standard_streams();
    signals_reset();
    process_fit_heaps();
    json_start();
    const ExitCode code = drive(COMMANDS, argv + (argc > 0));
    check_stdout();
    /* Closing a copy tells of a delayed error, as on NFS. */
    if (close(dup(STDOUT_FILENO)) != 0 && errno != EBADF) {
        give_up_at_file(EXIT_TROUBLE, "cannot write to stdout", errno);
    }
    signals_resend();
    return (int)(first_trouble() ? EXIT_TROUBLE : code);
}
