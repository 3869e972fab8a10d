/* What a finding means, and what a CUDA name becomes, in words. */
#ifndef CU2HIP_CLI_EXPLANATION_H
#define CU2HIP_CLI_EXPLANATION_H

#include "base/buffer.h"
#include "rules/rules.h"

/* Every id with its severity and title. */
void explain_all_findings(Buffer *output);
/* The word is an id, the name in a row of any kind, a struct member, or the HIP name that a row gives.
 * If it is none of them, the error suggests what is nearest. */
bool explain_word(Buffer *output, Rules *rules, const Settings *settings, const char *word, Error *error);

#endif
