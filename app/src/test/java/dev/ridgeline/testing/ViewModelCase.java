package dev.ridgeline.testing;

import dev.ridgeline.store.Workspace;
import dev.ridgeline.text.Language;
import dev.ridgeline.ui.async.BackgroundExecutor;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.run.RunSession;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** View models without a window, on a workspace that holds the shipped sample. All work runs at once. */
public abstract class ViewModelCase {
    protected static final String SAMPLE = "synthetic-ddp";

    protected final BackgroundExecutor background = new BackgroundExecutor(Runnable::run, Runnable::run);

    @TempDir
    protected Path folder;

    protected Commands commands;
    protected Workspace workspace;

    @BeforeEach
    protected void importTheSample() {
        WindowText.use(Language.EN);
        commands = new Commands(folder.resolve("workspace"));
        commands.run("import", Commands.SAMPLE);
        workspace = new Workspace(commands.workspace);
    }

    @AfterEach
    protected void closeTheWorkspace() {
        workspace.close();
    }

    protected RunSession newSession() {
        RunSession session = new RunSession(workspace.run(SAMPLE), workspace.userData(), background);
        session.startAdvising();
        return session;
    }
}
