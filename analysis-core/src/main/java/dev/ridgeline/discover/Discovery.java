package dev.ridgeline.discover;

import dev.ridgeline.model.Failures;
import dev.ridgeline.result.RidgelineException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the captures at or under a path. */
public final class Discovery {
    private static final String EXPECTED = "an *_ascend_pt folder with trace_view.json or ascend_pytorch_profiler*.db";

    private final List<CaptureSource> found = new ArrayList<>();
    private final Set<Path> visited = new HashSet<>();

    private Discovery() {}

    /** @throws RidgelineException if there is none */
    public static List<CaptureSource> search(Path path) {
        try {
            if (!Files.exists(path)) {
                throw new RidgelineException("%s does not exist; check the path.".formatted(path));
            }
            Path real = path.toRealPath();
            Discovery discovery = new Discovery();
            if (Files.isDirectory(real)) {
                discovery.walk(real);
            } else {
                FrameworkLayout.find(Folder.peek(real.getParent())).stream()
                        .filter(source -> source.allFiles().contains(real))
                        .forEach(discovery.found::add);
            }
            if (discovery.found.isEmpty()) {
                throw new RidgelineException((Files.isDirectory(real)
                                ? "%s holds no profile; expected %s."
                                : "%s is not a profile; expected %s.")
                        .formatted(path, EXPECTED));
            }
            return discovery.found;
        } catch (IOException failure) {
            throw new RidgelineException(
                    "%s cannot be searched (%s).".formatted(path, Failures.reason(failure)), failure);
        }
    }

    private void walk(Path path) throws IOException {
        if (visited.add(path.toRealPath())) {
            Folder folder = Folder.list(path);
            found.addAll(FrameworkLayout.find(folder));
            for (Path subfolder : folder.subfolders()) {
                walk(subfolder);
            }
        }
    }
}
