// What a scene must keep within to be read from a file.
#ifndef SIL_IO_SCENE_LIMITS_H
#define SIL_IO_SCENE_LIMITS_H

enum { SIL_MOST_FILE_SYSTEMS = 2048 };

#endif
