package dev.sidestep.demo.show;

import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.Input.Keys;
import dev.sidestep.netcode.RemoteMode;
import dev.sidestep.netcode.transport.LinkConditions;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class NetSwitchesTest {
    @Test
    void theLagKeysKeepTheBottleneck() {
        LinkConditions narrow = LinkConditions.PERFECT.withBottleneck(256, 4096);
        NetSwitches switches = new NetSwitches(narrow, RemoteMode.INTERPOLATE);

        switches.board.press(Keys.NUM_1, false);
        switches.board.press(Keys.NUM_3, false);

        assertThat(switches.conditions().delay()).isEqualTo(Duration.ofMillis(25));
        assertThat(switches.conditions().toString()).contains("loss 2.0%", "256 kbit/s behind a queue of 4096 bytes");
    }
}
