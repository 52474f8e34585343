package dev.ridgeline.ui.widgets;

import dev.ridgeline.store.StoredRun;
import dev.ridgeline.ui.format.WindowText;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.StringProperty;
import javafx.collections.ObservableList;
import javafx.scene.control.ComboBox;

/** A choice of one of the workspace's runs, or of none. */
public final class RunChoiceBox {
    private RunChoiceBox() {}

    /** @param chosen a run's name; empty for none */
    public static ComboBox<String> of(
            String id, ObservableList<StoredRun> runs, StringProperty chosen, String noneKey) {
        ComboBox<String> box = Widgets.choice(id, List.of(""), name -> name.isEmpty() ? WindowText.get(noneKey) : name);
        Runnable list = () -> Widgets.offer(
                box,
                Stream.concat(Stream.of(""), runs.stream().map(StoredRun::name)).toList());
        chosen.subscribe(box::setValue);
        box.valueProperty().subscribe((before, now) -> Optional.ofNullable(now).ifPresent(chosen::set));
        list.run();
        runs.subscribe(list);
        return box;
    }
}
