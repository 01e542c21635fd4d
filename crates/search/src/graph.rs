use petgraph::graph::{DiGraph, NodeIndex};

use crate::space::Halt;
use crate::store::Store;
use crate::{Budget, Lease, Metering, Space, StopReason};

/// Every state that the start reaches, and every step between them with its price.
/// Node 0 is the start, and the others follow in breadth-first order.
#[derive(Debug)]
pub struct StateGraph<State, Step> {
    pub graph: DiGraph<State, (Step, u64)>,
    _lease: Lease,
}

type Built<S> = Result<StateGraph<<S as Space>::State, <S as Space>::Step>, StopReason>;

/// Builds the graph, unless it has more than `most_states` nodes.
pub fn state_graph<S: Space>(
    space: &mut S,
    most_states: usize,
    budget: &Budget,
) -> Result<Built<S>, S::Fault> {
    let (mut store, mut lease) = (Store::new(budget), budget.lease());
    let (mut graph, mut steps) = (DiGraph::new(), Vec::new());
    let mut build = || {
        store.insert(space.start(), 0)?;
        graph.add_node(space.start());
        let mut from = 0;
        while from < store.len() {
            let keep = |step, next, price| steps.push((step, next, price));
            space.successors(store.state(from), keep).map_err(Halt::Failed)?;
            for (step, next, price) in steps.drain(..) {
                if store.insert(next, from)? {
                    graph.add_node(next);
                }
                let to = store.find(next).expect("it was just inserted");
                graph.add_edge(NodeIndex::new(from), NodeIndex::new(to), (step, price));
            }
            if store.len() > most_states {
                return Err(StopReason::PositionLimit.into());
            }
            lease.resize(size_of_val(graph.raw_nodes()) + size_of_val(graph.raw_edges()))?;
            budget.check_time()?;
            from += 1;
        }
        Ok(())
    };
    Ok(Halt::split(build())?.map(|()| StateGraph { graph, _lease: lease }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_space::{Edges, unlimited};

    #[test]
    fn holds_what_the_start_reaches_up_to_a_limit() {
        let edges = &[(0, 1, 1), (1, 0, 1), (1, 2, 5), (7, 0, 1)];
        let build = |most| state_graph(&mut Edges(edges, 0), most, &unlimited()).unwrap();
        let graph = build(3).unwrap().graph;
        assert_eq!((graph.node_count(), graph.edge_count()), (3, 3));
        assert_eq!(build(2).err(), Some(StopReason::PositionLimit));
    }
}
