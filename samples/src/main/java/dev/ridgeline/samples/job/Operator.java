package dev.ridgeline.samples.job;

/**
 * A framework op and the one kernel that it launches.
 *
 * @param hostName the op's name on the host, such as {@code aten::addmm}
 * @param api the CANN function that the op calls
 * @param type the kernel's operator type
 * @param cube whether the kernel runs on the matrix cores rather than the vector cores
 */
public record Operator(String hostName, String api, String type, boolean cube) {
    public static Operator onCube(String hostName, String api, String type) {
        return new Operator(hostName, api, type, true);
    }

    public static Operator onVector(String hostName, String api, String type) {
        return new Operator(hostName, api, type, false);
    }

    public String kernelName() {
        return api + "_" + type;
    }
}
