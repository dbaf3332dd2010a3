/* What a host should tell their friends, and what the router said, in words. */
#pragma once

#include "server/settings.h"
#include "server/sharing/port_mapper.h"

enum { INVITATION_TEXT_SIZE = 256 };

/* A text is empty where there is nothing to say. */
typedef struct {
    char link[PUBLIC_URL_SIZE];
    char reach[INVITATION_TEXT_SIZE];  /* a sentence, if the link does not work everywhere */
    char address[ADDRESS_TEXT_SIZE];   /* for the desktop game, through the router */
    char router[INVITATION_TEXT_SIZE]; /* sentences */
    bool pending;                      /* the router has yet to answer, so the link may change */
    bool trouble;                      /* the router was asked, and does not let friends in */
} Invitation;

typedef struct {
    const char *public_url; /* may be NULL */
    Address web;            /* where the pages listen; port 0: they are off */
    Address machine;        /* its address on its network, or loopback */
    const PortMap *map;     /* NULL: the router is not asked */
} InvitationFacts;

Invitation invitation_from(const InvitationFacts *facts);
