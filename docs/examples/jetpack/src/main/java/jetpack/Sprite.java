package jetpack;

import com.artemis.Component;

/** A plain Artemis component. It is neither sent nor rolled back. */
public final class Sprite extends Component {
    String label = "";
}
