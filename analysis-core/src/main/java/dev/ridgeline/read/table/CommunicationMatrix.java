package dev.ridgeline.read.table;

import dev.ridgeline.io.Progress;
import dev.ridgeline.model.LinkTraffic;
import dev.ridgeline.model.SourceMetadata;
import dev.ridgeline.read.io.DecimalParser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads each link's traffic from {@code communication_matrix.json}. */
public final class CommunicationMatrix {
    private static final Pattern LINK = Pattern.compile("(\\d{1,6})-(\\d{1,6})");

    private CommunicationMatrix() {}

    public static void read(Path file, SourceMetadata facts, Progress progress) throws IOException {
        Map<List<Object>, LinkTraffic> links = new LinkedHashMap<>();
        CommunicationSummary.forEachObject(file, progress, (parser, key, entry) -> {
            Matcher link = LINK.matcher(key);
            int at = entry.lastIndexOf('@');
            if (link.matches() && LinkTraffic.counts(at < 0 ? entry : entry.substring(0, at))) {
                Map<String, String> values = CommunicationSummary.valuesOf(parser);
                new LinkTraffic(
                                at < 0 ? "" : entry.substring(at + 1),
                                Integer.parseInt(link.group(1)),
                                Integer.parseInt(link.group(2)),
                                values.getOrDefault("Transport Type", ""),
                                DecimalParser.scaled(values.getOrDefault("Transit Size(MB)", ""), DecimalParser.MEGA),
                                DecimalParser.scaled(values.getOrDefault("Transit Time(ms)", ""), DecimalParser.MILLIS))
                        .addTo(links);
            }
        });
        facts.links.putAll(links);
    }
}
