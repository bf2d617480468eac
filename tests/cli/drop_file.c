/* Drops a file on an X window, as a file manager does, by the XDND protocol: drop_file WINDOW PATH.
 */
#include <X11/Xatom.h>
#include <X11/Xlib.h>

#include <stdio.h>
#include <stdlib.h>

#define XDND_VERSION 5L

static Atom atom(Display *display, const char *name)
{
    return XInternAtom(display, name, False);
}

static void send_message(Display *display, Window to, const char *type, Window from, long first,
                         long second)
{
    XEvent event = {.xclient = {.type = ClientMessage,
                                .window = to,
                                .message_type = atom(display, type),
                                .format = 32,
                                .data.l = {(long)from, first, second}}};
    XSendEvent(display, to, False, NoEventMask, &event);
}

int main(int argc, char **argv)
{
    Display *display = argc == 3 ? XOpenDisplay(NULL) : NULL;
    if (!display)
        return 1;
    Window target = strtoul(argv[1], NULL, 10);
    Window own = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(display, atom(display, "XdndSelection"), own, CurrentTime);
    send_message(display, target, "XdndEnter", own, XDND_VERSION << 24,
                 (long)atom(display, "text/uri-list"));
    send_message(display, target, "XdndDrop", own, 0, CurrentTime);

    XEvent event = {0};
    while (event.type != SelectionRequest)
        XNextEvent(display, &event);
    const XSelectionRequestEvent asked = event.xselectionrequest;
    char list[4096];
    int length = snprintf(list, sizeof list, "file://%.4000s\r\n", argv[2]);
    XChangeProperty(display, asked.requestor, asked.property, asked.target, 8, PropModeReplace,
                    (unsigned char *)list, length);
    event = (XEvent){.xselection = {.type = SelectionNotify,
                                    .requestor = asked.requestor,
                                    .selection = asked.selection,
                                    .target = asked.target,
                                    .property = asked.property,
                                    .time = asked.time}};
    XSendEvent(display, asked.requestor, False, NoEventMask, &event);
    while (event.type != ClientMessage)
        XNextEvent(display, &event);
    XCloseDisplay(display);
    return 0;
}
