package dev.ridgeline.findings;

import java.util.List;

/** One question about a run. It always answers, if only that it cannot tell. */
interface FindingRule {
    List<Finding> evaluate(RunFacts facts);
}
