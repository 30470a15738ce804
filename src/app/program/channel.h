/* Messages between dacey and its helper processes, over a socket. Both ends are the same program,
 * so a struct travels as its bytes. */
#ifndef DACEY_PROGRAM_CHANNEL_H
#define DACEY_PROGRAM_CHANNEL_H

#include "base/buffer.h"
#include "base/cancel.h"

typedef enum {
    MESSAGE_LAUNCH, /* to a supervisor */
    MESSAGE_OUTPUT, /* from it: the next part of the program's stdout */
    MESSAGE_ENDING, /* from it, last */
    MESSAGE_TASK,   /* to a host */
    MESSAGE_ALIVE,  /* from it: it has loaded its solver, or finished another input */
    MESSAGE_REPLY,  /* from it, last */
} MessageKind;

/* A zeroed Message is empty. Its body is reused, until buffer_free. */
typedef struct {
    MessageKind kind;
    Buffer body;
    int descriptor; /* that came with it, for the receiver to close; or -1 */
} Message;

typedef struct {
    const char *bytes;
    size_t size;
} Field;

/* Each returns 0 or an errno value, which is EPIPE if the other end has gone. `descriptor` is -1,
 * or one to pass a copy of. */
int channel_send(int socket, MessageKind kind, const void *body, size_t size, int descriptor);
int channel_receive(int socket, Message *message);

/* Waits until there is something to receive. Returns false if it is cancelled first. */
bool channel_wait(int socket, const Cancel *cancel);

/* A body may be a row of fields, which are taken in the order in which they were added. */
bool field_add(Buffer *body, const void *bytes, size_t size);
bool field_add_text(Buffer *body, const char *text);
Field field_take(const Buffer *body, size_t *offset);

#endif
