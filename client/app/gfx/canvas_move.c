#include "client/app/gfx/canvas_move.h"

/* The canvas grows meanwhile, so that nothing is culled that the turn brings into view. */
CanvasMove canvas_begin_move(Canvas *canvas, Vec2 from, Vec2 to, Vec2 turn)
{
    const Vec2 pivot = transform_to_pixels(canvas->space, to);
    const double farthest =
        vec_distance(pivot, vec_scale(canvas->size, 0.5)) + vec_length(canvas->size) / 2;
    const double margin = ceil(farthest * vec_distance(turn, (Vec2){1, 0}));
    const CanvasMove move = {canvas->space, canvas->size, canvas->vertex_count,
                             pivot,         turn,         margin};
    const Vec2 shift = vec_sub(pivot, transform_to_pixels(canvas->space, from));
    canvas->space.origin = vec_add(vec_add(canvas->space.origin, shift), (Vec2){margin, margin});
    canvas->size = vec_add(canvas->size, (Vec2){2 * margin, 2 * margin});
    return move;
}

void canvas_end_move(Canvas *canvas, const CanvasMove *move)
{
    const Vec2 drawn_pivot = vec_add(move->pivot, (Vec2){move->margin, move->margin});
    const Vec2 turn = {move->turn.x, -move->turn.y}; /* pixels run downward */
    for (size_t i = move->first_vertex; i < canvas->vertex_count; i++) {
        Vertex *vertex = &canvas->vertices[i];
        const Vec2 arm = vec_sub((Vec2){vertex->x, vertex->y}, drawn_pivot);
        const Vec2 at = vec_add(move->pivot, vec_rotate(arm, turn));
        vertex->x = (float)at.x;
        vertex->y = (float)at.y;
    }
    canvas->space = move->space;
    canvas->size = move->size;
}
