package dev.ridgeline.ui.run;

import dev.ridgeline.analysis.collectives.PairedCollectives;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.model.SliceMeaning;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.Units;
import dev.ridgeline.timeline.CaptureTimeline;
import dev.ridgeline.ui.format.TextFitting;
import dev.ridgeline.ui.format.WindowText;
import java.util.ArrayList;
import java.util.List;

/** Adds to a selected collective or send its parts on the other ranks. */
final class PartnerLinks {
    /** Each one shown opens its rank's timeline. */
    private static final int MOST_SHOWN = 8;

    private PartnerLinks() {}

    static SelectedItem addTo(SelectedItem item, RunSession session) {
        SliceRef own = item.slice();
        if (own == null
                || session.ranks.size() < 2
                || !communicates(session.capture(own.capture()).timeline(), own.slice())) {
            return item;
        }
        List<PairedCollectives.Partner> partners =
                session.facts().recordedJob().paired.partnersOf(own.capture(), own.slice());
        if (partners.isEmpty()) {
            return item;
        }
        List<SelectedItem.Arrow> arrows = new ArrayList<>(item.arrows());
        List<SelectionDetails.Related> related = new ArrayList<>();
        for (PairedCollectives.Partner partner : partners.subList(0, Math.min(MOST_SHOWN, partners.size()))) {
            OpenCapture capture = session.capture(partner.member().id());
            TimelinePosition there = capture.positionOf(partner.slice());
            long laterNs = there.span().startNs() - item.position().span().startNs();
            // From the one that waits to the one that it waits for.
            arrows.add(
                    laterNs < 0
                            ? new SelectedItem.Arrow(there, item.position())
                            : new SelectedItem.Arrow(item.position(), there));
            related.add(new SelectionDetails.Related(
                    WindowText.get(partner.cameLast() ? "details.lastPartner" : "details.partner"),
                    WindowText.get(
                            laterNs < 0 ? "details.earlier" : "details.later",
                            capture.rank.title(),
                            Units.duration(Math.abs(laterNs))),
                    new SliceRef(partner.member().id(), partner.slice())));
        }
        SelectionDetails details = item.details();
        SelectionDetails.Entry ranks = new SelectionDetails.Entry(
                WindowText.get("details.partners"),
                TextFitting.fit(
                        WindowText.of(Message.ranges(Lists.distinctSorted(
                                partners, partner -> partner.rank().rank()))),
                        60));
        return new SelectedItem(
                item.position(),
                item.capture(),
                own,
                new SelectionDetails(
                        details.title(),
                        Lists.concat(details.facts(), List.of(ranks)),
                        Lists.concat(related, details.related()),
                        details.arguments()),
                arrows,
                item.steps());
    }

    private static boolean communicates(CaptureTimeline timeline, int slice) {
        return timeline.kindOf(slice) == SliceKind.COLLECTIVE
                || timeline.meaningOf(slice) == SliceMeaning.GRADIENT_REDUCE;
    }
}
