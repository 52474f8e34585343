package dev.ridgeline.read.trace;

/** A key of an event's arguments, and what its value says about the slice. */
record ArgumentKey(String name, Kind kind) {
    enum Kind {
        NONE,
        TASK_TYPE,
        CORRELATION,
        ELEMENTS,
        DATA_TYPE,
        IS_RANGE,
        GROUP,
        DEVICE,
        SERIES
    }

    ArgumentKey(String name) {
        this(name, kindOf(name));
    }

    private static Kind kindOf(String argument) {
        return switch (argument) {
            case "Task Type", "Collective name", "domain" -> Kind.TASK_TYPE;
            case "connection_id", "correlation" -> Kind.CORRELATION;
            case "count", "In msg nelems" -> Kind.ELEMENTS;
            case "data_type", "dtype" -> Kind.DATA_TYPE;
            case "event_type" -> Kind.IS_RANGE;
            case "Process Group Name", "commName" -> Kind.GROUP;
            case "device" -> Kind.DEVICE;
            case "acc_id" -> Kind.SERIES;
            default -> Kind.NONE;
        };
    }
}
