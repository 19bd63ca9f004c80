// What a widget did in one frame.
//
// While Delete would remove a key or a colour, the widget sets ImGui's `WantCaptureKeyboard`. The
// caller must then give Delete no meaning of its own.
#ifndef SIL_STUDIO_WIDGETS_EDIT_H
#define SIL_STUDIO_WIDGETS_EDIT_H

// A drag reports `changed` on many frames and `finished` on its last, so that it can be one undo
// step. A click that changes something reports both at once. `finished` may follow no change.
struct sil_widget_edit {
    bool changed = false;
    bool finished = false;

    sil_widget_edit &operator|=(sil_widget_edit other) {
        changed = changed || other.changed;
        finished = finished || other.finished;
        return *this;
    }
};

#endif
