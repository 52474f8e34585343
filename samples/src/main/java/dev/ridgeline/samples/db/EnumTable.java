package dev.ridgeline.samples.db;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** A table of codes. Columns that hold one of these point here and not at the string table. */
record EnumTable(String name, Map<String, Integer> codes) {
    static final EnumTable API_TYPE = new EnumTable(
            "ENUM_API_TYPE",
            Map.of(
                    "runtime", 5000, "hccl", 5500, "node", 10000, "model", 15000, "acl", 20000, "op", 50001, "queue",
                    50002, "trace", 50003, "mstx", 50004));
    static final EnumTable DATA_TYPE = new EnumTable(
            "ENUM_HCCL_DATA_TYPE", Map.of("INT32", 2, "FP16", 3, "FP32", 4, "BFP16", 11, "INVALID_TYPE", 65535));
    static final EnumTable LINK_TYPE =
            new EnumTable("ENUM_HCCL_LINK_TYPE", Map.of("ON_CHIP", 0, "HCCS", 1, "INVALID_TYPE", 65535));
    static final EnumTable TRANSPORT_TYPE =
            new EnumTable("ENUM_HCCL_TRANSPORT_TYPE", Map.of("SDMA", 0, "RDMA", 1, "LOCAL", 2, "INVALID_TYPE", 65535));
    static final EnumTable RDMA_TYPE = new EnumTable("ENUM_HCCL_RDMA_TYPE", Map.of("INVALID_TYPE", 65535));
    static final EnumTable MSTX_TYPE =
            new EnumTable("ENUM_MSTX_EVENT_TYPE", Map.of("marker", 0, "push/pop", 1, "start/end", 2, "marker_ex", 3));

    static void writeAll(Database database) throws SQLException {
        for (EnumTable each : List.of(API_TYPE, DATA_TYPE, LINK_TYPE, TRANSPORT_TYPE, RDMA_TYPE, MSTX_TYPE)) {
            Table table = database.table(each.name, "id INTEGER PRIMARY KEY, name TEXT");
            // Sorted, because a map's order changes from one JVM run to the next.
            for (String label : each.codes.keySet().stream().sorted().toList()) {
                table.add(each.code(label), label);
            }
        }
    }

    int code(String label) {
        Integer code = codes.get(label);
        if (code == null) {
            throw new IllegalArgumentException(name + " has no " + label);
        }
        return code;
    }
}
