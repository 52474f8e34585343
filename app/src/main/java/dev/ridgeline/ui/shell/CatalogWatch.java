package dev.ridgeline.ui.shell;

import dev.ridgeline.store.Workspace;
import dev.ridgeline.ui.async.BackgroundExecutor;
import dev.ridgeline.ui.async.LatestQueryRunner;

/** Notices what other programs, such as the command line, do to the workspace. */
final class CatalogWatch {
    private final Workspace workspace;
    private final LatestQueryRunner asking;
    private final Runnable changed;
    private final Runnable settled;
    private long version = -1;
    private boolean isChanging;

    /** @param settled runs once the changes have stopped, since an import of many ranks makes many */
    CatalogWatch(Workspace workspace, BackgroundExecutor background, Runnable changed, Runnable settled) {
        this.workspace = workspace;
        this.asking = background.latestQueryRunner();
        this.changed = changed;
        this.settled = settled;
    }

    void look() {
        asking.submitWithoutCancelling(workspace::outsideChanges, now -> {
            if (now != version) {
                changed.run();
            } else if (isChanging) {
                settled.run();
            }
            isChanging = now != version;
            version = now;
        });
    }
}
