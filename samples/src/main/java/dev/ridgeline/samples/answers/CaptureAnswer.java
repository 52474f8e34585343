package dev.ridgeline.samples.answers;

/**
 * One rank's capture as a whole.
 *
 * @param folder its name within the job's folder
 * @param clockSkewNs how far its clock is ahead of true time
 */
public record CaptureAnswer(
        int rank, String folder, String host, int device, long clockSkewNs, long kernels, long collectives) {}
