// Cutting an emitter's candidates into jobs for the rich sampler.
#ifndef SIL_PARTICLES_SAMPLE_RICH_JOBS_H
#define SIL_PARTICLES_SAMPLE_RICH_JOBS_H

#include "particles/system/birth_records.h"

// A job for the last step, as yet without candidates.
sil_rich_job sil_start_rich_job(const sil_system *system, const sil_track *track);

// Candidates for each birth of the root.
uint32_t sil_job_fan(const sil_rich_job *job);

// Gives the job up to `length` of the candidates of `births`, from number `first` on. Returns
// whether there are any.
bool sil_aim_rich_job(sil_rich_job *job, const sil_system *system, sil_births births, int64_t first,
                      int length, sil_record_block *records);

#endif
