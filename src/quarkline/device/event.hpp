#pragma once

#include <memory>

namespace quarkline {

/// Names its latest record in a queue. A wait binds to the record that is current when the wait is
/// called, and so does a copy. An event that was never recorded is complete.
class Event {
 public:
  [[nodiscard]] bool complete() const { return !record_ || record_->complete(); }
  /// Blocks the host until the current record is complete.
  void wait() const {
    if (const auto record = record_) record->wait();
  }

  /// One point in one queue, as a back end sees it.
  class Record {
   public:
    virtual ~Record() = default;
    [[nodiscard]] virtual bool complete() const = 0;
    virtual void wait() const = 0;
  };

 private:
  friend class Queue;
  friend class Pool;
  std::shared_ptr<const Record> record_;
};

}  // namespace quarkline
