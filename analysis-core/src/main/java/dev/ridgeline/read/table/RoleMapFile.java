package dev.ridgeline.read.table;

import dev.ridgeline.io.SmallJsonFiles;
import dev.ridgeline.model.RoleMap;
import dev.ridgeline.model.UserException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** Reads a user's role map: a JSON object of range names and roles. */
public final class RoleMapFile {
    private RoleMapFile() {}

    public static RoleMap read(Path file) {
        Map<String, String> roles = new LinkedHashMap<>();
        SmallJsonFiles.read(file)
                .forEachEntry((range, role) -> roles.put(range, role.asText("").strip()));
        if (roles.isEmpty() || roles.containsValue("")) {
            throw new UserException("read.role_map", file, "{\"my_update*\": \"actor_update\"}");
        }
        return new RoleMap(roles);
    }
}
