#include "server/room/parcel.h"

#include "shared/base/memory.h"

#include <stdlib.h>

/* More in flight would only queue behind ENet's own window, and delay reliable news. */
enum { IN_FLIGHT_MAX = 32 * CHUNK_BYTES };

Parcel *parcel_create(Bytes bytes)
{
    Parcel *parcel = allocate(1, sizeof *parcel);
    *parcel = (Parcel){bytes, 1};
    return parcel;
}

void parcel_release(Parcel *parcel)
{
    if (!parcel || --parcel->holders > 0)
        return;
    free(parcel->bytes.data);
    free(parcel);
}

Parcel *parcel_hold(Parcel *parcel)
{
    if (parcel)
        parcel->holders++;
    return parcel;
}

void shipment_cancel(Shipment *shipment)
{
    parcel_release(shipment->parcel);
    *shipment = (Shipment){0};
}

void shipment_begin(Shipment *shipment, ParcelId id, Parcel *parcel, Wire *wire)
{
    if (!parcel_hold(parcel))
        wire_send(wire, &(Message){MESSAGE_CHUNK, .chunk = {.id = id}});
    shipment_cancel(shipment);
    *shipment = (Shipment){parcel, id, 0};
}

void shipment_advance(Shipment *shipment, Wire *wire, uint32_t *budget)
{
    while (shipment->parcel && *budget > 0 &&
           link_backlog(wire->link, wire->peer) < IN_FLIGHT_MAX) {
        const Bytes *whole = &shipment->parcel->bytes;
        const size_t left = whole->size - shipment->sent;
        const Blob piece = {whole->data + shipment->sent, left < CHUNK_BYTES ? left : CHUNK_BYTES};
        wire_send(wire, &(Message){MESSAGE_CHUNK, .chunk = {shipment->id, (uint32_t)whole->size,
                                                            shipment->sent, piece}});
        --*budget;
        shipment->sent += (uint32_t)piece.size;
        if (piece.size == left)
            shipment_cancel(shipment);
    }
}
