package dev.ridgeline.model;

import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** One collective as the vendor's side files time it. A reader fills it in; what a file lacks stays missing. */
public final class CollectiveTiming {
    private static final String STEP = "step";

    public String name = "";
    public @Nullable String group;
    public @Nullable String step;

    /** It has been through a double. */
    public long roughStartNs = Missing.VALUE;

    public long elapsedNs = Missing.VALUE;
    public long transitNs = Missing.VALUE;
    public long waitNs = Missing.VALUE;
    public long wireBytes = Missing.VALUE;
    public long sdmaBytes;
    public long sdmaNs;
    public long rdmaBytes;
    public long rdmaNs;
    private long longestTransportNs = Missing.VALUE;

    /** Takes the step from a key such as {@code step13}. Any other key changes nothing. */
    public void setStepFrom(String key) {
        String number = key.startsWith(STEP) ? key.substring(STEP.length()) : "";
        step = StringUtils.isNumeric(number) ? number : step;
    }

    /** Call it once for each transport. */
    public void addTransport(String transport, long bytes, long timeNs) {
        longestTransportNs = Math.max(longestTransportNs, timeNs);
        if (transport.equals("SDMA") && bytes > 0 && timeNs > 0) {
            sdmaBytes = bytes;
            sdmaNs = timeNs;
        } else if (transport.equals("RDMA") && bytes > 0 && timeNs > 0) {
            rdmaBytes = bytes;
            rdmaNs = timeNs;
        }
        // SDMA repeats the traffic of the others.
        if (bytes >= 0 && !transport.equals("SDMA")) {
            wireBytes = Math.max(0, wireBytes) + bytes;
        }
    }

    /** The vendor can report no transit for a large op. The transports add up parallel links, so they come second. */
    public long transferNs() {
        long statedNs = transitNs > 0 ? transitNs : Math.max(transitNs, longestTransportNs);
        return statedNs < 0 ? Missing.VALUE : elapsedNs < 0 ? statedNs : Math.min(statedNs, elapsedNs);
    }
}
