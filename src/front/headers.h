// The files in front/include, which the build embeds. Private to front.
#ifndef DARN_FRONT_HEADERS_H
#define DARN_FRONT_HEADERS_H

// Where libclang is told that they lie.
#define GUEST_FOLDER "/darn-include"

typedef struct {
  const char *path;
  const char *text;
} GuestHeader;

// The last has no path.
extern const GuestHeader guest_headers[];

#endif
