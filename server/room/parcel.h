/* Files on their way to clients, in chunks, at a pace that leaves room for the game. */
#pragma once

#include "protocol/wire.h"
#include "shared/base/disk.h"

typedef struct {
    Bytes bytes;
    uint32_t holders;
} Parcel;

/* Takes the bytes over. The caller is its first holder. */
Parcel *parcel_create(Bytes bytes);
/* Accepts NULL. */
void parcel_release(Parcel *parcel);
/* Adds a holder, and returns it. Accepts NULL. */
Parcel *parcel_hold(Parcel *parcel);

/* All zero is idle. */
typedef struct {
    Parcel *parcel;
    ParcelId id;
    uint32_t sent;
} Shipment;

/* Replaces whatever was under way. With no parcel, tells the client that there is none. */
void shipment_begin(Shipment *shipment, ParcelId id, Parcel *parcel, Wire *wire);
void shipment_cancel(Shipment *shipment);
/* Sends what the client's link has room for, and takes those chunks from `budget`. */
void shipment_advance(Shipment *shipment, Wire *wire, uint32_t *budget);
