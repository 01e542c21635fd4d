//! The whole graph of a small state space.

use petgraph::graph::{DiGraph, NodeIndex};

use crate::space::SearchError;
use crate::store::Store;
use crate::{Budget, Lease, Space, StopReason};

/// Every state that the start reaches, and every step between them with its price.
/// Node 0 is the start, the others follow in breadth-first order, and edges are listed by source.
#[derive(Debug)]
pub struct StateGraph<State, Step> {
    /// The state of each node. They are kept apart, so that code for the graph is compiled once.
    pub states: Vec<State>,
    pub graph: DiGraph<(), (Step, u64)>,
    pub lease: Lease,
}

type GraphResult<S> = Result<StateGraph<<S as Space>::State, <S as Space>::Step>, StopReason>;

/// Builds the graph, unless it has more than `most_states` nodes.
pub fn state_graph<S: Space>(
    space: &mut S,
    most_states: usize,
    budget: &Budget,
) -> Result<GraphResult<S>, S::Error> {
    let mut store = Store::new(budget);
    let mut built = StateGraph { states: Vec::new(), graph: DiGraph::new(), lease: budget.lease() };
    let mut build = || {
        let StateGraph { states, graph, lease } = &mut built;
        let mut steps = Vec::new();
        store.insert_outlined(space.start(), 0)?;
        states.push(space.start());
        graph.add_node(());
        let mut from = 0;
        while from < store.len() {
            let keep = |step, next, price| steps.push((step, next, price));
            space.successors(store.state(from), keep)?;
            for (step, next, price) in steps.drain(..) {
                if store.insert_outlined(next, from)? {
                    states.push(next);
                    graph.add_node(());
                }
                let to = store.find(next).expect("it was just inserted");
                graph.add_edge(NodeIndex::new(from), NodeIndex::new(to), (step, price));
            }
            if store.len() > most_states {
                return Err(StopReason::PositionLimit.into());
            }
            let node_bytes = size_of_val(&states[..]) + size_of_val(graph.raw_nodes());
            lease.resize(node_bytes + size_of_val(graph.raw_edges()))?;
            budget.check_time()?;
            from += 1;
        }
        Ok(())
    };
    Ok(SearchError::split(build())?.map(|()| built))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_space::Edges;

    #[test]
    fn holds_what_the_start_reaches_up_to_a_limit() {
        let edges = &[(0, 1, 1), (1, 0, 1), (1, 2, 5), (7, 0, 1)];
        let build = |most| state_graph(&mut Edges(edges, 0), most, &Budget::unlimited()).unwrap();
        let graph = build(3).unwrap().graph;
        assert_eq!((graph.node_count(), graph.edge_count()), (3, 3));
        assert_eq!(build(2).err(), Some(StopReason::PositionLimit));
    }
}
