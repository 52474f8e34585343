package dev.ridgeline.findings;

import java.util.List;

/** One question about a run. It answers, if only that it cannot tell, unless the job has nothing of the kind. */
interface FindingRule {
    List<Finding> evaluate(RunFacts facts);
}
