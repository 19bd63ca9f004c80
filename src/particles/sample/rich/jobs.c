#include "particles/sample/rich/jobs.h"

sil_rich_job sil_start_rich_job(const sil_system *system, const sil_track *track) {
    sil_rich_job job = {
        .depth = track->link.depth,
        .time = system->step.time,
        .drawn_time = system->step.time,
        .previous_time = system->step.previous_time,
        .start_y = system->start_position.y,
    };
    job.line[0] = sil_track_at(system, track->link.root);
    for (int level = job.depth; level > 0; level--) {
        job.line[level] = track;
        job.windows[level] = track->link.window;
        track = sil_track_at(system, track->link.parent);
    }
    return job;
}

uint32_t sil_job_fan(const sil_rich_job *job) {
    uint32_t fan = 1;
    for (int level = 1; level <= job->depth; level++) {
        fan *= job->windows[level];
    }
    return fan;
}

bool sil_aim_rich_job(sil_rich_job *job, const sil_system *system, sil_births births, int64_t first,
                      int length, sil_record_block *records) {
    const uint32_t fan = sil_job_fan(job);
    job->first_birth = births.first + first / fan;
    if (job->first_birth >= births.end) {
        return false;
    }
    const int64_t roots = sil_block_length(job->first_birth, births.end);
    job->first = (uint32_t)(first % fan);
    const int64_t end = (int64_t)job->first + length;
    job->last = (uint32_t)((end < roots * fan ? end : roots * fan) - 1);
    job->roots = (int)(job->last / fan) + 1;
    if (job->line[0]->records.count > 0) {
        sil_read_records(system, job->line[0],
                         (sil_births){job->first_birth, job->first_birth + job->roots}, records);
        job->records = records;
    }
    return true;
}
