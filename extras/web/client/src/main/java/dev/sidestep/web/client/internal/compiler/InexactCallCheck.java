package dev.sidestep.web.client.internal.compiler;

import dev.sidestep.ecs.SimSystem;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.teavm.callgraph.CallGraphNode;
import org.teavm.callgraph.CallSite;
import org.teavm.dependency.AbstractDependencyListener;
import org.teavm.dependency.DependencyAgent;
import org.teavm.model.CallLocation;
import org.teavm.model.MethodReference;
import org.teavm.model.TextLocation;

/** Fails the build, with the place, at each call whose result must be the JVM's and would not be. */
final class InexactCallCheck extends AbstractDependencyListener {
    private static final String TRANSCENDENTAL = "(a?(sin|cos|tan)[h2]?|exp(m1)?|log(10|1p)?|pow|cbrt|hypot)";

    /** Java promises their exact bits, so no code may call them. */
    private static final Pattern BROKEN_PROMISES =
            Pattern.compile("java\\.lang\\.(StrictMath\\." + TRANSCENDENTAL + "|(Strict)?Math\\.IEEEremainder)");

    /** They vary between JVMs too. That does no harm in drawing, but does in a simulation. */
    private static final Pattern VARYING = Pattern.compile("java\\.lang\\.Math\\." + TRANSCENDENTAL
            + "|java\\.util\\.(Random|random\\.RandomGenerator)\\.next(Gaussian|Exponential)"
            + "|java\\.util\\.stream\\..*DoubleStream\\w*\\.(sum|average|summaryStatistics)");

    /** The names of the classes of lambdas and method references, as TeaVM makes them, and of anonymous classes. */
    private static final Pattern CALLBACK = Pattern.compile(".*\\$(lambda\\$.*|\\d+)");

    private static final String CURE = "use Sidestep's Trig, Angle, Fixed or Dice, or + - * / and Math.sqrt";

    private final Deque<CallGraphNode> unvisited = new ArrayDeque<>();
    private final Set<MethodReference> simulationCode = new HashSet<>();
    private final Set<CallLocation> reported = new HashSet<>();

    @Override
    public void completing(DependencyAgent agent) {
        findSimulationCode(agent);
        for (MethodReference method : agent.getReachableMethods()) {
            CallGraphNode caller = agent.getCallGraph().getNode(method);
            if (caller != null && !isPlatform(method.getClassName())) {
                caller.getCallSites().forEach(site -> check(caller, site, agent));
            }
        }
    }

    /** All that a system calls, and the callbacks that this makes. To TeaVM that includes the static initialisers of the classes that it uses. */
    private void findSimulationCode(DependencyAgent agent) {
        Map<String, List<MethodReference>> callbacks = new HashMap<>();
        for (MethodReference method : agent.getReachableMethods()) {
            if (agent.getClassHierarchy().isSuperType(SimSystem.class.getName(), method.getClassName(), false)) {
                visit(method, agent);
            } else if (CALLBACK.matcher(method.getClassName()).matches()) {
                callbacks
                        .computeIfAbsent(method.getClassName(), name -> new ArrayList<>())
                        .add(method);
            }
        }
        while (!unvisited.isEmpty()) {
            CallGraphNode node = unvisited.remove();
            callbacks.getOrDefault(node.getMethod().getClassName(), List.of()).forEach(method -> visit(method, agent));
            node.getCallSites()
                    .forEach(site -> site.getCalledMethods().forEach(called -> visit(called.getMethod(), agent)));
        }
    }

    /** Through the platform or the engine, a system would seem to call every lambda and every listener. */
    private void visit(MethodReference method, DependencyAgent agent) {
        String owner = method.getClassName();
        CallGraphNode node = agent.getCallGraph().getNode(method);
        if (node != null
                && !isPlatform(owner)
                && !owner.startsWith("dev.sidestep.ecs.")
                && !owner.startsWith("com.artemis.")
                && simulationCode.add(method)) {
            unvisited.add(node);
        }
    }

    private void check(CallGraphNode caller, CallSite site, DependencyAgent agent) {
        for (CallGraphNode called : site.getCalledMethods()) {
            String name =
                    called.getMethod().getClassName() + "." + called.getMethod().getName();
            boolean isSimulated = simulationCode.contains(caller.getMethod());
            if (BROKEN_PROMISES.matcher(name).matches()
                    || (isSimulated && VARYING.matcher(name).matches())) {
                String problem = name + " gives other bits in a browser than on the JVM"
                        + (isSimulated
                                ? ", and a system depends on it: " + CURE
                                : ": " + CURE + ", or Math if it is only for drawing");
                for (TextLocation line : site.getLocations(caller)) {
                    CallLocation place = new CallLocation(caller.getMethod(), line);
                    if (reported.add(place)) {
                        agent.getDiagnostics().error(place, problem);
                    }
                }
            }
        }
    }

    private static boolean isPlatform(String className) {
        return className.startsWith("java.") || className.startsWith("org.teavm.");
    }
}
